// usage: node pictures.js FOLDER [WIDTH [SCREEN...]]. Takes a picture of each of Studio's screens, for the manual.
import {cpSync, mkdirSync} from "node:fs";
import {join} from "node:path";
import {chromium, expect as briefly} from "@playwright/test";
import {launchOptions, Project, root} from "../tests/support.js";

const [folder, width = "1920", ...wanted] = process.argv.slice(2);
const expect = briefly.configure({timeout: 120_000});
const project = new Project("Night Shift");
const address = await project.studio();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({viewport: {width: Number(width), height: (Number(width) * 9) / 16}});
page.setDefaultTimeout(15_000);
page.on("pageerror", (error) => console.error(error));
page.on("console", (message) => message.type() === "error" && console.error(message.text()));

const button = (name) => page.getByRole("button", {name, exact: true}).first();
const tab = (name) => page.getByRole("tab", {name}).click();
const open = async (hash) => (await page.goto("about:blank"), page.goto(`${address}#${hash}`));
const thumbnails = (within = "") => expect(page.locator(`${within} .thumbnail.pending`).first()).not.toBeInViewport();
async function refined() {
  await page.waitForTimeout(800);
  await expect
    .poll(() =>
      page.evaluate(
        () => document.querySelector("img.picture[src]") && (document.querySelector(".refining")?.value ?? 3) > 2,
      ),
    )
    .toBe(true);
}

const screens = {
  async empty() {
    await open("");
    await page.getByText("Describe a place, and it is built").waitFor();
  },
  async failed() {
    await open("set=nowhere");
    await page.getByRole("alert").waitFor();
  },
  async start() {
    await open("");
    await page.getByRole("link", {name: "chair draft"}).waitFor();
    await thumbnails();
  },
  async set() {
    await open("set=club");
    await button("Grand piano 1").click();
    await refined();
  },
  async drawer() {
    await open("set=kitchen");
    await button("Add a piece").click();
    await page.getByLabel("Search the library").fill("lamp");
    await refined();
    await thumbnails();
  },
  async lighting() {
    await open("set=living_room");
    await tab("Lighting");
    await page.getByText("What glows").click();
    await refined();
  },
  async proposal() {
    const agent = await project.agent();
    const answer = await agent.callTool({
      name: "edit_set",
      arguments: {
        set: "living_room",
        words: "add a globe on the coffee table",
        propose: true,
        why: "A globe for Tomas to spin as he waits",
      },
    });
    await open(`set=living_room&proposal=${answer.structuredContent.data.proposal}`);
    await refined();
    return () => project.tool("reject_proposal", {id: answer.structuredContent.data.proposal});
  },
  async script() {
    project.tool("read_script", {file: join(root, "examples/films/one_floor_up.fountain"), animatic: false});
    await open("script=one_floor_up");
    await page.locator(".frames img").first().waitFor();
    await thumbnails();
  },
  async templates() {
    await open("kit=kit.own&piece=");
    await button("Template: blank").waitFor();
    await thumbnails(".choosing");
  },
  async piece() {
    await open("kit=kit.own&piece=");
    await button("Template: my chair").click();
    await page.getByRole("group", {name: "Parts"}).getByRole("button").nth(3).click();
    await page.getByText("triangles").waitFor();
    return () => button("Discard").click();
  },
  async prepare() {
    await open("prepare=kit.living.sofa");
    await button("Prepare a draft").waitFor();
  },
  async prop() {
    await open("prop=props/chair");
    await tab("Colliders");
    await page.getByRole("button", {name: "Box 2"}).click();
  },
  async lods() {
    await open("prop=props/chair");
    await page.getByLabel("Mesh").selectOption("Side by side");
    await button("Wire").click();
    await page.locator(".captions").getByText("source").waitFor();
  },
  async mannequin() {
    await open("prop=props/chair");
    await button("Mannequin").click();
    await tab("Sockets");
    await page.getByRole("button", {name: "Sit 1"}).click();
    await page.getByText("the mannequin").waitFor();
  },
  async water() {
    await open("prop=props/chair");
    await tab("Water test");
    await page.getByLabel("Waves (m) slider").fill("0.2");
    await button("Simulate 10 s").click();
    await page.getByText("It floats").waitFor();
  },
  async film() {
    await open("film=last_set");
    await page.getByRole("group", {name: "Ruler"}).click({position: {x: 0.85 * width, y: 8}});
    await page.getByAltText(/^Frame [1-9]/).waitFor();
    await page.waitForTimeout(2500);
    await page.mouse.click(0.4 * width, 0.18 * width);
    await page.waitForTimeout(2500);
  },
};

try {
  mkdirSync(folder, {recursive: true});
  for (const [name, reach] of Object.entries(screens)) {
    if (name === "start") {
      for (const part of ["sets", "films", "scripts", "assets"])
        cpSync(join(root, "examples/films", part), project.path(part), {recursive: true});
      project.tool("prepare_prop", {source: "chair", out: "props/chair"});
    }
    if (wanted.length > 0 && !wanted.includes(name)) continue;
    const tidy = await reach().catch((error) => console.error(name, error.message));
    await page.waitForTimeout(700);
    await page.screenshot({path: join(folder, `${name}.png`)});
    await tidy?.();
  }
} finally {
  await browser.close();
  await project.close();
}
