// Times Studio on a set of about 200 elements, for docs/performance.md.
import {chromium} from "@playwright/test";
import {launchOptions, Project} from "../tests/support.js";

const kRuns = 15;
const project = new Project();
project.tool("build_set", {words: "a smoky 1940s jazz club at night", name: "club"});
const elements = () => project.json("sets/club.set.json").elements;
while (elements().length < 200) {
  const things = elements()
    .filter((one) => one.on === "floor" && one.role !== "shell")
    .slice(0, Math.ceil((200 - elements().length) / 3));
  project.tool("move_elements", {
    set: "club",
    copy: true,
    moves: things.map(({id}) => ({element: id, byM: [0.4, 0, 0.5]})),
  });
}
const address = await project.studio();

async function report(name, measure) {
  const times = [];
  for (let run = 0; run < kRuns; ++run) times.push(await measure(run));
  const sorted = times.slice(1).sort((a, b) => a - b);
  console.log(
    `| ${name} | ${[sorted[sorted.length >> 1], sorted.at(-1), times[0]].map((ms) => `${Math.round(ms)} ms`).join(" | ")} |`,
  );
}

async function timed(path, args) {
  const began = performance.now();
  const text = await (await fetch(`${address}api/${path}`, {method: "POST", body: JSON.stringify(args)})).text();
  if (text.startsWith('{"ok":false')) throw new Error(text);
  return performance.now() - began;
}
const edit = (tool, args) => timed(`tools/${tool}`, {set: "club", ...args});

console.log(`| With ${elements().length} elements | Median | Slowest | The first |\n|---|---|---|---|`);
await report("Moving a table and its load", (run) =>
  edit("move_elements", {moves: [{element: "cocktail_table_1", byM: [run % 2 ? 0.1 : -0.1, 0, 0]}]}),
);
await report("Changing a light", (run) =>
  edit("revise_set", {patch: [{op: "replace", path: "/presets/0/exposure", value: 1 + run / 50}]}),
);
await report("Dropping a piece in", (run) => edit("add_piece", {piece: "wall_clock", drop: [run / 2 - 4, 3, 3.8]}));
await report("Deleting one", (run) => edit("edit_set", {remove: [`wall_clock_${run + 1}`]}));
await report("Undoing", () => timed("tools/undo", {}));

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({viewport: {width: 1920, height: 1080}});
await page.goto(`${address}#set=club`);
const picture = page.getByAltText("The engine's picture");
await picture.waitFor();
let asked;
page.on("request", (request) => request.url().includes("views/picture") && (asked ??= request.postDataJSON()));
await page.mouse.move(960, 540);
await report("From the camera's last move to the engine's picture, in the page", async (run) => {
  await page.mouse.wheel(0, run % 2 ? 100 : -100);
  const began = performance.now();
  await page.waitForFunction(() => document.querySelector(".picture").hidden, null, {polling: 10});
  await page.waitForFunction(() => !document.querySelector(".picture").hidden, null, {polling: 10});
  return performance.now() - began;
});
await browser.close();
await new Promise((resume) => setTimeout(resume, 8000));
await report("Of that, the engine's part", () => timed("views/picture", {...asked, draft: true, size: "312x225"}));
await project.close();
