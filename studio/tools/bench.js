// Times Studio on a set of about 200 elements, for docs/performance.md.
import {chromium} from "@playwright/test";
import {launchOptions, Project} from "../tests/support.js";

const kRuns = 12;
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

async function inThePage(name, args) {
  const browser = await chromium.launch({...launchOptions, args: [...launchOptions.args, ...args]});
  const page = await browser.newPage({viewport: {width: 1920, height: 1080}});
  await page.goto(`${address}#set=club`);
  await page.getByAltText("The engine's picture").waitFor();
  await page.mouse.move(960, 540);
  await report(name, async (run) => {
    const began = performance.now();
    await page.mouse.wheel(0, run % 2 ? 100 : -100);
    for (const isHidden of [true, false])
      await page.waitForFunction((is) => document.querySelector(".picture").hidden === is, isHidden, {polling: 10});
    return performance.now() - began;
  });
  await page.goto("about:blank");
  await browser.close();
}

const draft = {set: "club", draft: true, size: "264x190"};
await report("The engine's first picture", (run) => timed("views/picture", {...draft, from: [run / 10, 1.6, 3.5]}));
await inThePage("From a turn of the wheel to that picture, with WebGL's drawing left out", [
  "--disable-gl-drawing-for-tests",
]);
await inThePage("The same, with WebGL drawn by the same two cores", []);
await project.close();
