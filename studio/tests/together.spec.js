// A person in Studio, with an agent and a text editor on the same project.
import {button, expect, test, type} from "./fixtures.js";

test("an agent's proposal is previewed, accepted and undone, and another rejected", async ({page, project, open}) => {
  project.buildRoom();
  await open("set=room");
  const agent = await project.agent();
  const propose = (piece) =>
    agent.callTool({name: "add_piece", arguments: {set: "room", piece, propose: true, why: `It needs a ${piece}`}});
  await propose("globe");
  await expect(page.getByLabel("Proposal")).toContainText("the agent proposes: It needs a globe");
  await button(page, "Preview").click();
  await expect(button(page, "Globe 1")).toHaveAttribute("aria-current", "true");
  await expect(button(page, "Add a piece")).toBeDisabled();
  expect(project.element("globe_1")).toBeUndefined();
  // The camera has gone to the globe, so the engine's picture must not be of the shot that it left.
  await expect(button(page, "Wide")).not.toHaveAttribute("aria-pressed", "true");

  await propose("teapot");
  await button(page, "Accept").click();
  await expect(page.getByLabel("Proposal")).toContainText("Out of date");
  expect(project.element("globe_1")).toBeDefined();
  await expect(button(page, "Accept")).toBeDisabled();
  await button(page, "Reject").click();
  await expect(page.getByLabel("Proposal")).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(button(page, "Globe 1")).toHaveCount(0);
});

test("a text editor's changes show at once, as text, and a broken file says why", async ({page, project, open}) => {
  const name = '<img src=x onerror="document.title=1">';
  project.buildRoom();
  const set = project.json("sets/room.set.json");
  await open("set=room");
  await expect(button(page, "Dining table 1")).toBeVisible();
  project.write("sets/room.set.json", "{");
  await expect(page.getByRole("alert")).toContainText("room.set.json:1:2");
  project.write("sets/room.set.json", {...set, name});
  await expect(page.getByRole("heading", {level: 1})).toHaveText(name);
  await type(page, "Name", "Hall");
  await button(page, "History").click();
  await expect(page.getByRole("dialog")).toContainText(/Renamed room.*Studio.*another program.*the command line/);
  await project.stopStudio();
  await expect(page.getByText("Studio has stopped")).toBeAttached();
});

test("a read-only Studio offers no edit", async ({page, project, open}) => {
  project.buildRoom();
  await open("set=room", "--read-only");
  await button(page, "Dining table 1").click();
  await expect(page.getByLabel("Position X")).toBeDisabled();
  await expect(button(page, "Add a piece")).toBeDisabled();
  await expect(button(page, "Undo")).toBeDisabled();
});
