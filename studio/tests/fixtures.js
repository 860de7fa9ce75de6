// Gives each test a `project`, and `open` to start Studio on it.
import {test as plain, expect} from "@playwright/test";
import {Project} from "./support.js";

export {expect};

export const test = plain.extend({
  // eslint-disable-next-line no-empty-pattern
  project: async ({}, use) => {
    const project = new Project();
    await use(project);
    await project.close();
  },
  // The page must throw nothing, and ask for nothing but its own server's.
  open: async ({page, project}, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "request",
      (request) => /^(http:\/\/127\.0\.0\.1|blob:|data:)/.test(request.url()) || faults.push(request.url()),
    );
    await page.addInitScript(() => (localStorage["backlot style"] ??= "solid"));
    await use(async (hash = "", ...options) => page.goto(`${await project.studio(...options)}#${hash}`));
    expect(faults).toEqual([]);
  },
});

export const button = (within, name) => within.getByRole("button", {name, exact: true});

export async function type(page, label, text) {
  const field = page.getByLabel(label, {exact: true});
  await field.fill(text);
  await field.press("Enter");
}

/** An image's red, green, blue and alpha at that size, once it has loaded. */
export const pixelsOf = (locator, width, height) =>
  locator.evaluate(
    async (image, size) => {
      // `decode` would fail if the page put a newer picture in meanwhile.
      while (!image.complete) await new Promise((next) => setTimeout(next, 10));
      const pen = new OffscreenCanvas(...size).getContext("2d");
      pen.drawImage(image, 0, 0, ...size);
      return [...pen.getImageData(0, 0, ...size).data];
    },
    [width, height],
  );

/** With G, and then the pointer from the middle of the viewport. */
export async function grab(page, byX, ...keys) {
  const {x, y, width, height} = await page.locator("canvas").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  for (const key of ["g", ...keys]) await page.keyboard.press(key);
  await page.mouse.move(x + width / 2 + byX, y + height / 2, {steps: 2});
  await page.mouse.down();
  await page.mouse.up();
}
