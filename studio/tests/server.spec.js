// What Studio's server refuses.
import {spawnSync} from "node:child_process";
import {mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync} from "node:fs";
import {request} from "node:http";
import {join} from "node:path";
import {expect, test} from "./fixtures.js";
import {backlot, Project} from "./support.js";

/** The path goes as it is written. */
function ask(address, path, {body, ...options} = {}) {
  const {hostname, port, pathname} = new URL(address);
  return new Promise((resolve, reject) => {
    const sent = request(
      {hostname, port, path: path.startsWith("/") ? path : pathname + path, agent: false, ...options},
      async (response) =>
        resolve({status: response.statusCode, text: Buffer.concat(await response.toArray()).toString("latin1")}),
    );
    sent.on("error", reject).end(body);
  });
}
const post = (address, path, args) => ask(address, `api/${path}`, {method: "POST", body: JSON.stringify(args)});
const call = async (address, tool, args) => JSON.parse((await post(address, `tools/${tool}`, args)).text);
const filesIn = (folder) =>
  readdirSync(folder, {recursive: true}).map((name) => [name, statSync(join(folder, name)).ctimeMs]);

test("it answers only its own page, at its own address, with its token", async ({project}) => {
  const address = await project.studio();
  const statusOf = async (path, headers) => (await ask(address, path, {headers})).status;
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  expect(await statusOf("")).toBe(200);
  for (const path of ["/", "/api/news", `/${"0".repeat(32)}/`]) expect(await statusOf(path)).toBe(403);
  expect(await statusOf("", {Host: "example.test"})).toBe(403);
  for (const Origin of ["http://example.test", "null", "http://127.0.0.1:1"])
    expect(await statusOf("api/news", {Origin})).toBe(403);
  const huge = await ask(address, "api/uploads/a/b.glb", {method: "PUT", headers: {"Content-Length": 2 ** 28 + 1}});
  expect(huge).toMatchObject({status: 413, text: expect.stringContaining("256 MiB")});
});

test("it reads and writes nothing outside the project", async ({project}) => {
  project.buildRoom();
  const outside = join(project.outside, "private");
  const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  mkdirSync(outside);
  writeFileSync(join(outside, "a.obj"), triangle);
  writeFileSync(join(outside, "a.mtl"), "newmtl m\nKd 1 0 0\n");
  symlinkSync(outside, project.path("link"));
  symlinkSync(join(outside, "a.obj"), project.path("b.obj"));
  project.write("c.obj", `mtllib ../private/a.mtl\nusemtl m\n${triangle}`);
  const before = filesIn(outside);
  const address = await project.studio();

  for (const file of [join(outside, "a.obj"), "../private/a.obj", "link/a.obj", "b.obj", "none/../link/a.obj"]) {
    expect((await call(address, "import_model", {file, license: "MIT"})).error.code).toBe("file.outside");
    expect((await ask(address, `files/${file}`)).status).toBe(403);
  }
  expect(
    JSON.stringify(await call(address, "import_model", {file: "c.obj", license: "MIT", allow: [outside]})),
  ).toContain("outside the project");
  for (const out of [join(outside, "a.glb"), "link/a.glb", "new/../link/a.glb"])
    expect((await call(address, "export_glb", {what: "room", out})).error.code).toBe("file.outside");
  expect((await call(address, "init_project", {folder: "../private"})).error.code).toBe("file.outside");
  expect((await ask(address, "api/uploads/../../backlot.json", {method: "PUT", body: "x"})).status).toBe(403);
  expect(filesIn(outside)).toEqual(before);
});

test("read-only, it draws and changes nothing", async ({project}) => {
  project.buildRoom();
  project.tool("new_film", {name: "a", set: "room", style: "cel"});
  const before = filesIn(project.folder);
  const address = await project.studio("--read-only");
  expect((await post(address, "views/thumbnail", {set: "room"})).text).toContain("JFIF");
  expect((await post(address, "views/frame", {film: "a", frame: 0, size: "32x18"})).text).toContain("PNG");
  for (const [tool, args] of [
    ["undo", {}],
    ["add_piece", {set: "room", piece: "globe"}],
    ["render_still", {set: "room"}],
  ])
    expect((await call(address, tool, args)).error.code).toBe("project.read_only");
  expect((await ask(address, "api/uploads/a/b.obj", {method: "PUT", body: "x"})).status).toBe(403);
  expect(filesIn(project.folder)).toEqual(before);
});

test("a second start gives the first one's address, and a taken port suggests the next", async ({project}) => {
  const address = await project.studio();
  const port = Number(new URL(address).port);
  const start = (folder) =>
    spawnSync(backlot, ["-C", folder, "studio", "--port", port], {encoding: "utf8", timeout: 20_000});
  expect(start(project.folder)).toMatchObject({status: 0, stdout: expect.stringContaining(address)});
  const other = new Project();
  expect(start(other.folder)).toMatchObject({status: 1, stderr: expect.stringContaining(`--port ${port + 1}`)});
  await other.close();
});
