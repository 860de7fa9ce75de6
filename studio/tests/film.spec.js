import {execFileSync} from "node:child_process";
import {existsSync, mkdirSync} from "node:fs";
import {button, expect, grab, pixelsOf, test, type} from "./fixtures.js";

function writeFilm(project, nodes, more = {}) {
  mkdirSync(project.path("films"));
  const scene = {id: "s", seconds: 4, nodes, shots: [{id: "wide", camera: {from: [0, 0, 5], to: [0, 0, 0]}}]};
  project.write("films/a.film.json", {
    version: 1,
    tempo: {bpm: 60},
    timelines: [{id: "main", size: [320, 180], fps: 4, style: "cel", ...more}],
    scenes: [scene],
  });
  return () => project.json("films/a.film.json");
}

const red = {shape: "sphere", radius: 0.5, material: {baseColor: "#ff0000"}};

/** The mean column of the red pixels, as a share of the frame's width. */
async function whereIsRed(page, frame) {
  const data = await pixelsOf(page.getByAltText(`Frame ${frame}`, {exact: true}), 100, 50);
  const columns = Array.from({length: 5000}, (_, i) => i).filter((i) => data[4 * i] > data[4 * i + 2] + 60);
  return columns.reduce((sum, i) => sum + (i % 100), 0) / columns.length / 100;
}

async function clickAt(page, locator, x, y) {
  const box = await locator.boundingBox();
  await page.mouse.click(box.x + x * box.width, box.y + y * box.height);
  return box;
}

test("a key is dragged, and the frame changes", async ({page, project, open}) => {
  const film = writeFilm(project, [
    {
      id: "ball",
      ...red,
      at: {
        keys: [
          {at: 0, value: [0, 0, 0]},
          {at: 1, value: [2, 0, 0], ease: "linear"},
        ],
      },
    },
  ]);
  await open("film=a");
  await page.getByRole("tab", {name: "Selection"}).click();
  await page.getByLabel("Chosen").selectOption("ball");
  const ruler = await clickAt(page, page.getByRole("group", {name: "Ruler"}), 0.25, 0.5);
  // The frame is 6.1 m wide there.
  await expect.poll(() => whereIsRed(page, 4)).toBeCloseTo(0.5 + 2 / 6.1, 1);

  const key = await button(page, "key 2 of at").boundingBox();
  await page.mouse.move(key.x + key.width / 2, key.y + key.height / 2);
  await page.mouse.down();
  await page.mouse.move(ruler.x + ruler.width / 2, key.y, {steps: 3});
  await page.mouse.up();
  await expect.poll(() => film().scenes[0].nodes[0].at.keys[1].at).toBe("bar 1 beat 3");
  await expect.poll(() => whereIsRed(page, 4)).toBeCloseTo(0.5 + 1 / 6.1, 1);
  await page.keyboard.press("x");
  await expect.poll(() => whereIsRed(page, 4)).toBeCloseTo(0.5, 1);
});

test("one copy is picked, moved, keyed and given a note; a cue is named; a draft is rendered with its sound", async ({
  page,
  project,
  open,
}) => {
  mkdirSync(project.path("assets"));
  execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", "sine=duration=4", project.path("assets/tone.wav")]);
  const film = writeFilm(project, [{id: "balls", ...red, copies: {count: 3}, at: ["2 * i - 2", 0, 0]}], {
    audio: [{file: "tone.wav"}],
  });
  const copy = () => film().scenes[0].nodes[0].copies.each?.[2];
  await open("film=a");
  await expect(page.getByRole("img", {name: "Waveform"})).toBeVisible();
  await expect(async () => {
    await clickAt(page, page.locator("canvas"), 0.83, 0.5);
    await expect(page.getByLabel("Chosen")).toHaveValue("balls.2", {timeout: 1000});
  }).toPass();
  await page.getByRole("toolbar", {name: "Gizmo"}).waitFor();
  await grab(page, -50, "x");
  await expect.poll(() => copy()?.at.offset[0]).toBeLessThan(-0.2);
  await page.keyboard.press("i");
  await type(page, "Note", "<b>Too near</b> the edge");
  await expect.poll(copy).toMatchObject({at: {offset: {keys: [{at: 0}]}}, note: "<b>Too near</b> the edge"});

  await page.getByRole("tab", {name: "View"}).click();
  await type(page, "view exposure", "2");

  await page.getByRole("tab", {name: "Camera"}).click();
  await button(page, "Add a move of focalMm").click();
  await expect(button(page, "move 1 of moves")).toBeVisible();
  await button(page, "Play").click();
  await expect(page.getByLabel("Time", {exact: true})).toContainText("00:01");
  await button(page, "Pause").click();
  await button(page, "Add a cue").click();
  await type(page, "Cue's name", "The drop");
  await expect.poll(film).toMatchObject({cues: [{id: "the_drop"}], scenes: [{view: {exposure: 2}}]});

  await button(page, "Render a draft").click();
  await expect(page.getByText("Written to renders/a-draft.mp4")).toBeVisible();
  expect(existsSync(project.path("renders/a-draft.mp4"))).toBe(true);
});

test("a scene's lighting is given a preset, changed and keyed", async ({page, project, open}) => {
  project.buildRoom();
  project.tool("add_lighting", {set: "room", look: "noir", id: "stakeout"});
  mkdirSync(project.path("films"));
  project.write("films/a.film.json", {
    version: 1,
    timelines: [{id: "main", size: [64, 36], fps: 1, style: "cel"}],
    scenes: [{id: "s", seconds: 2, set: "room", lighting: "noir"}],
  });
  const lighting = () => project.json("films/a.film.json").scenes[0].lighting;
  await open("film=a");
  await page.getByRole("tab", {name: "Lighting"}).click();
  await expect(page.getByLabel("Preset")).toHaveValue("noir");
  await type(page, "lighting hour", "19");
  await expect.poll(lighting).toEqual({preset: "noir", hour: 19});

  const lanes = page.getByRole("group", {name: "Lighting lanes"});
  await expect(lanes).not.toContainText("Fill");
  await page.locator("summary", {hasText: "Fill"}).click();
  await page.getByLabel("lighting fill/color", {exact: true}).fill("#ff8000");
  await button(page, "Key lighting fill/color").click();
  await expect(lanes).toContainText("Fill color");

  await page.getByLabel("Preset").selectOption("stakeout");
  await expect
    .poll(lighting)
    .toMatchObject({preset: "stakeout", hour: 19, fill: {color: {keys: [{at: 0, value: "#ff8000"}]}}});
  await expect(page.getByAltText("Frame 0", {exact: true})).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a screenplay opens as its reading, where a place is made the same as another", async ({page, project, open}) => {
  await open();
  const text = "INT. CLOSET - DAY\n\nANN waits.\n\nINT. PANTRY - DAY\n\nANN\nHello <i>there</i>.\n";
  await page
    .locator("[type=file]")
    .setInputFiles({name: "Pilot one.fountain", mimeType: "text/plain", buffer: Buffer.from(text)});
  await expect(page.getByRole("article").last().locator("img").first()).toBeVisible();
  await expect(page.getByRole("article").last()).toContainText("Hello <i>there</i>.");
  await page.getByRole("region", {name: "INT. PANTRY"}).getByLabel("Built from").selectOption("sameAs closet");
  await expect.poll(() => project.json("films/pilot_one.film.json").scenes[1].set).toBe("closet");
});

test("a mannequin's actions and a moving joint are lanes", async ({page, project, open}) => {
  const film = writeFilm(project, [
    {
      id: "ann",
      mannequin: true,
      joints: {left_elbow: {keys: [{at: 0.5, value: -40}]}},
      actions: [{at: 0.25, go: [1, 0, 0], seconds: 0.5}, {yawDeg: 180}],
    },
  ]);
  await open("film=a");
  await page.getByRole("tab", {name: "Selection"}).click();
  await page.getByLabel("Chosen").selectOption("ann");
  await expect(page.getByRole("group", {name: "Ann lanes"})).toContainText(/Left elbow.*Actions.*go \[1,0,0\]/);
  await button(page, "action 1 of actions").click();
  await type(page, "Action seconds", "0.75");
  await expect.poll(() => film().scenes[0].nodes[0].actions[0].seconds).toBe(0.75);
});

test("a shader's param and a layer's dial are lanes", async ({page, project, open}) => {
  const film = writeFilm(project, [
    {id: "bar", effect: "shape", screen: true, params: {color: "#ff0000", radiusPx: 0}},
    {id: "look", pass: "grade"},
  ]);
  await open("film=a");
  await expect.poll(() => whereIsRed(page, 0)).toBeCloseTo(0.5, 1);
  await page.getByRole("tab", {name: "Selection"}).click();
  await page.getByLabel("Chosen").selectOption("bar");
  await expect(page.getByRole("group", {name: "Bar lanes"})).toContainText(/Opacity.*Blur \(px\).*Wipe/);
  await type(page, "bar params/wipe", "0.4");
  await expect.poll(() => whereIsRed(page, 0)).toBeCloseTo(0.2, 1);
  await page.getByLabel("Chosen").selectOption("look");
  await button(page, "Key params/saturation").click();
  await expect.poll(() => film().scenes[0].nodes[1].params?.saturation).toEqual({keys: [{at: 0, value: 1.05}]});
});
