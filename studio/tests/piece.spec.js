import {button, expect, test, type} from "./fixtures.js";

const part = (page, index) => page.getByRole("group", {name: "Parts"}).getByRole("button").nth(index);

test("a piece is made from a template and used in a set", async ({page, project, open}) => {
  project.buildRoom([]);
  await open();
  await page.getByRole("link", {name: "New piece"}).click();
  await button(page, "Template: my table").click();
  await type(page, "Name", "Séance table");
  await part(page, 0).click();
  await type(page, "Part size 1", "wide / 2");
  await expect(page.getByRole("alert")).toContainText(/Part 1 cannot be built.*wide/);
  await type(page, "Part size 1", "w + 0.3");
  await expect(page.getByText("1.5 × 0.75 × 0.7 m")).toBeVisible();
  await page.getByLabel("Add a part").selectOption("Sphere");
  await page.getByLabel("Hangs from").selectOption("1 box");
  await page.reload();
  await expect(page.getByText("1.5 × 1.01 × 0.7 m").or(page.getByText("1.5 × 1.02 × 0.7 m"))).toBeVisible();
  await page.keyboard.press("Control+s");
  await expect(page).toHaveURL(/piece=seance_table/);
  expect(project.json("kits/own.kit.json").pieces[0].parts[0].parts[0].shape).toBe("sphere");

  await page.getByRole("link", {name: "Start"}).click();
  await page.getByLabel("Sets").getByRole("link").click();
  await button(page, "Add a piece").click();
  await button(page, "Séance table").dblclick();
  await expect.poll(() => project.element("seance_table_1")?.piece).toBe("kit.own.seance_table");
});

test("a library piece saves as a copy, with its colours and the recipes that it uses", async ({
  page,
  project,
  open,
}) => {
  await open("kit=kit.living&piece=bookshelf");
  await page.getByRole("tab", {name: "Sockets"}).click();
  await page.getByLabel("Add a socket").selectOption("A standing place");
  await button(page, "Save a copy").click();
  await expect(page).toHaveURL(/kit=kit.own&piece=bookshelf/);
  expect(project.json("kits/own.kit.json").pieces[0].sockets.at(-1).kind).toBe("use");
  expect(project.tool("list_project").kits).toHaveLength(1);
});
