import {readFileSync} from "node:fs";
import {button, expect, grab, pixelsOf, test, type} from "./fixtures.js";

const outline = (page, name) => button(page.getByLabel("Outline"), name);

test("a place is described, dressed, moved, undone, relit and exported", async ({page, project, open}) => {
  await open();
  await page.getByLabel("Describe a place").fill("a bare 5 by 4 metre room with only a floor lamp");
  await button(page, "Build").click();
  await button(page, "Add a piece").click();
  const name = new URL(page.url()).hash.slice("#set=".length);
  const armchair = () => project.element("armchair_1", name);

  await page.getByLabel("Search the library").fill("armchair");
  await expect(page.getByLabel("Library").locator("h3")).toHaveCount(0);
  const {width, height} = await page.locator("canvas").boundingBox();
  await page
    .getByTitle("kit.living.armchair", {exact: true})
    .dragTo(page.locator("canvas"), {targetPosition: {x: 0.45 * width, y: 0.8 * height}});
  await expect(page.getByRole("heading", {name: "Armchair 1"})).toBeVisible();
  const dropped = armchair();
  expect(dropped.on).toBe("floor");

  await grab(page, 80, "x");
  await expect.poll(() => armchair().originM[0]).toBeGreaterThan(dropped.originM[0] + 0.1);
  expect(armchair().originM.slice(1)).toEqual(dropped.originM.slice(1));
  await page.keyboard.press("Control+z");
  await expect.poll(armchair).toEqual(dropped);

  await page.getByLabel("Drawn as").selectOption("cel");
  const picture = page.getByAltText("The engine's picture");
  await expect(picture).toBeVisible();
  await page.getByRole("tab", {name: "Lighting"}).click();
  await page.getByRole("slider", {name: "Time of day"}).click({position: {x: 56, y: 104}});
  await button(page, "Light the lamps").click();
  await type(page, "Fill", "0.4");
  const preset = () => {
    const set = project.json(`sets/${name}.set.json`);
    return set.presets.find((one) => one.id === set.lighting);
  };
  await expect.poll(preset).toMatchObject({timeOfDay: 0, fill: {intensity: 0.4}});
  expect(preset().practicals.map((one) => one.element)).toContain("floor_lamp_1");

  await page.getByLabel("Export").selectOption("A glTF level (.glb)");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  expect(readFileSync(await download.path(), "latin1")).toMatch(/^glTF.*"armchair_1"/s);
});

test("a table carries its load, and is picked, copied, pinned and deleted", async ({page, project, open}) => {
  project.buildRoom([{piece: "dining_table", at: [0, 0], with: [{piece: "teapot", on: "it"}]}]);
  const teapot = project.element("teapot_1");
  await open("set=room");
  await outline(page, "Dining table 1").click();
  await type(page, "Position X", "-1");
  await expect.poll(() => project.element("teapot_1").originM[0]).toBeCloseTo(teapot.originM[0] - 1, 3);

  // The file changes a moment before the page does.
  await expect(async () => {
    await outline(page, "Dining table 1").click();
    for (const key of ["7", "f", "Escape"]) await page.keyboard.press(key);
    const {width, height} = await page.locator("canvas").boundingBox();
    await page.locator("canvas").click({position: {x: width / 2 + 120, y: height / 2 + 40}});
    await expect(outline(page, "Dining table 1")).toHaveAttribute("aria-current", "true", {timeout: 3000});
  }).toPass();
  await page.keyboard.press("p");
  await expect.poll(() => project.element("dining_table_1").pinned).toBe(true);
  await page.keyboard.press("Shift+d");
  await expect(outline(page, "Dining table 2")).toHaveAttribute("aria-current", "true");
  expect(project.element("teapot_2").on).toBe("dining_table_2");
  await page.keyboard.press("Enter");
  await button(page, "Delete").click();
  await expect(outline(page, "Teapot 2")).toHaveCount(0);

  await button(page, "Save this view").click();
  await expect(button(page, "Shot")).toHaveAttribute("aria-pressed", "true");
  expect(project.json("sets/room.set.json").shots.at(-1).without).toContain("shell_ceiling");
});

test("every control of the lighting editor gives a set that still draws", async ({page, project, open}) => {
  project.buildRoom(["floor_lamp", "neon_tube"]);
  const preset = () => project.json("sets/room.set.json").presets.at(-1);
  await open("set=room");
  await page.getByRole("tab", {name: "Lighting"}).click();
  for (const section of ["Start from a look", "Gobos and shafts", "Caustics", "Weather", "What glows", "Try a fade"])
    await page.locator("summary", {hasText: section}).click();
  await button(page, "Neon night").click();
  await expect(page.getByLabel("Preset")).toHaveValue("neon_night");
  await page.getByRole("switch", {name: "Fog"}).click();
  await page.getByRole("switch", {name: "Caustics"}).click();
  await type(page, "Speed", "2");
  await page.getByLabel("Key's gobo").selectOption("blinds");
  await type(page, "Gobo size (m)", "2");
  await type(page, "Rain", "0,5");
  await page.getByRole("switch", {name: "Floor lamp 1"}).click();
  await button(page, "Light the neon").click();
  await expect.poll(preset).toMatchObject({
    fog: {density: 0.05},
    fill: {gobo: {pattern: "caustics", speed: 2}},
    key: {gobo: {pattern: "blinds", sizeM: 2}},
    rain: 0.5,
    practicals: [{element: "floor_lamp_1", strength: 0}, {}, {element: "neon_tube_1", color: "#00c2ff"}],
  });
  await page.getByLabel("Fade to").selectOption({index: 1});
  await page.getByLabel("Drawn as").selectOption("cel");
  await expect(page.getByAltText("The engine's picture")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("gels, shadows and the sky are edited", async ({page, project, open}) => {
  project.buildRoom(["floor_lamp"]);
  const preset = () => project.json("sets/room.set.json").presets[0];
  await open("set=room");
  await page.getByRole("tab", {name: "Lighting"}).click();
  for (const section of ["Gels and shadows", "Sky", "What glows"])
    await page.locator("summary", {hasText: section}).click();
  await page.getByLabel("Key's gel").selectOption("half_cto");
  await page.getByRole("switch", {name: "Fill's shadows"}).click();
  await type(page, "Key softness (°)", "12");
  await page.getByLabel("Zenith").fill("#102040");
  await type(page, "Stars", "3");
  await button(page.getByLabel("What glows"), "Floor lamp 1").click();
  await page.getByLabel("Lamp's gel").selectOption("rose");
  await expect.poll(preset).toMatchObject({
    key: {gel: "half_cto", angleDeg: 12},
    fill: {shadows: false},
    sky: {zenith: "#102040", stars: 3},
    practicals: expect.arrayContaining([expect.objectContaining({element: "floor_lamp_1", gel: "rose"})]),
  });
});

test("the drawer shows a piece in the set's colours and the toolbar's style", async ({page, project, open}) => {
  project.buildRoom();
  const slots = Object.keys(project.json("sets/room.set.json").palette);
  const patch = slots.map((slot) => ({op: "replace", path: `/palette/${slot}`, value: "#ff0000"}));
  project.tool("revise_set", {set: "room", patch});
  await open("set=room");
  await button(page, "Add a piece").click();
  await page
    .getByLabel("Search the library")
    .fill(project.element("dining_table_1").piece.split(".").at(-1).replace("_", " "));
  const picture = page.getByTitle(project.element("dining_table_1").piece, {exact: true}).locator("img");
  const redPixels = async () =>
    (await pixelsOf(picture, 40, 40)).filter((red, i, data) => i % 4 === 0 && red > 2 * data[i + 1] + 20).length;
  await expect.poll(redPixels).toBeGreaterThan(50);
  await page.getByLabel("Drawn as").selectOption("noir");
  await expect.poll(redPixels).toBe(0);
});

test("a wall from the drawer becomes the walls, and a panorama the backdrop", async ({page, project, open}) => {
  project.buildRoom();
  project.tool("render_still", {set: "room", out: "panorama.png", size: "64x32", style: "cel"});
  await open("set=room");
  await button(page, "Add a piece").click();
  await page.getByLabel("Search the library").fill("brick wall");
  await expect(page.getByLabel("Library").locator("h3")).toHaveCount(0);
  await button(page.getByLabel("Library"), "brick wall").dblclick();
  await expect
    .poll(() => project.element("wall_left"))
    .toMatchObject({
      piece: expect.stringMatching(/\.brick_wall$/),
      params: {w: 4, h: 2.8},
    });

  await page.locator("input[type=file]").setInputFiles(project.path("panorama.png"));
  await page.getByLabel("Licence").fill("own work");
  await page.getByLabel("As a", {exact: true}).selectOption("backdrop");
  await button(page, "Bring it in").click();
  await expect.poll(() => project.json("sets/room.set.json").presets[0].sky.backdrop?.picture).toMatch(/\.png$/);
});

test("a stop that arrives late does not cancel the picture after it", async ({page, project, open}) => {
  project.buildRoom(["floor_lamp"]);
  await open("set=room");
  const asked = () => page.waitForRequest("**/views/picture*");
  await page.route("**/views/picture*", (view) => view.request().postDataJSON().style === "real" || view.continue());
  await page.route("**/views/nothing*", async (stop) => {
    for (let pass = 0; pass < 3; ++pass) await asked();
    await page.waitForTimeout(150);
    await stop.continue();
  });
  await Promise.all([asked(), page.getByLabel("Drawn as").selectOption("real")]);
  await Promise.all([page.waitForResponse("**/views/nothing*"), page.getByLabel("Drawn as").selectOption("cel")]);
  await expect(page.getByLabel("Refining")).toHaveCount(0);
  await expect(page.getByAltText("The engine's picture")).toBeVisible();
});
