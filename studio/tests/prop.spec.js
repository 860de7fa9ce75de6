import {button, expect, grab, test, type} from "./fixtures.js";

const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => `v ${(i & 1) / 2} ${(i & 2) / 4} ${(i & 4) / 8}`);
const obj = [
  "mtllib box.mtl",
  "usemtl red",
  ...corners,
  ...["1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6"].map((face) => `f ${face}`),
];
const file = (name, text) => ({name, mimeType: "text/plain", buffer: Buffer.from(text)});

test("a model is imported, prepared, tuned, floated and saved", async ({page, project, open}) => {
  await open();
  await page
    .locator("[type=file]")
    .setInputFiles([file("crate.obj", obj.join("\n")), file("box.mtl", "newmtl red\nKd 1 0 0\n")]);
  await expect(button(page, "Bring it in")).toBeDisabled();
  await page.getByLabel("Licence").fill("CC0-1.0");
  await button(page, "Bring it in").click();
  await button(page, "Prepare a draft").click();
  await expect(page).toHaveURL(/prop=props%2Fcrate/);
  expect(JSON.stringify(project.json("kits/own.kit.json"))).toContain("#ff0000");
  const saved = () => project.json("props/crate/prop.json");

  await page.getByRole("tab", {name: "Colliders"}).click();
  await page.getByRole("button", {name: "Box 1"}).click();
  await type(page, "Half size Y", "0.125");
  await grab(page, 40, "x");
  await expect(page.getByLabel("Centre X")).not.toHaveValue("0");
  await page.keyboard.press("Control+z");
  await expect(page.getByLabel("Centre X")).toHaveValue("0");
  await page.reload();
  await expect(page.getByText("Not saved yet")).toBeVisible();
  expect(saved().colliders[0].halfExtentsM[1]).toBeCloseTo(0.25, 2);

  // Its collider now keeps out 0.5 by 0.25 by 0.5 m of water, which is 62.5 kg.
  await page.getByRole("tab", {name: "Water test"}).click();
  await type(page, "Displacement", "1");
  await type(page, "Mass (kg)", "80");
  await expect(page.getByText("It sinks")).toBeVisible();
  await type(page, "Mass (kg)", "12.5");
  await expect(page.getByRole("status").filter({hasText: "It floats"})).toContainText("20% under");
  await button(page, "Step 1/120 s").click();
  await button(page, "Simulate 10 s").click();
  await expect(page.getByLabel("Time in the water")).toHaveText("10.01 s");

  await button(page, "Mark prepared").click();
  await button(page, "Save tuning").click();
  await expect.poll(saved).toMatchObject({stage: "prepared", physics: {massKg: 12.5}});
  expect(saved().colliders[0].halfExtentsM[1]).toBe(0.125);
});

test("every kind of socket and collider can be added, and edits of a package that has changed are not saved", async ({
  page,
  project,
  open,
}) => {
  project.tool("prepare_prop", {source: "crate", out: "crate", colliders: "hulls"});
  await open("prop=crate");
  for (const [tab, kinds] of Object.entries({
    Colliders: ["Box", "Cylinder", "Sphere"],
    Sockets: ["Sit", "Sleep", "Use", "Grip"],
  })) {
    await page.getByRole("tab", {name: tab}).click();
    for (const kind of kinds) await button(page, kind).click();
  }
  await button(page, "Save tuning").click();
  await expect(page.getByRole("heading").getByText("Saved", {exact: true})).toBeVisible();
  expect(project.json("crate/prop.json").sockets.at(-1).kind).toBe("grip");
  await button(page, "Mark prepared").click();
  project.tool("tune_prop", {package: "crate", tuning: {physics: {massKg: 3}}});
  await expect(page.getByRole("alert")).toContainText("has changed on disk");
  await expect(button(page, "Save tuning")).toBeDisabled();
});
