// `backlot mcp` as the protocol's own client sees it, and line by line.
import {spawnSync} from "node:child_process";
import {readFileSync} from "node:fs";
import {expect, test} from "./fixtures.js";
import {backlot} from "./support.js";

const kRevisions = {"2026-07-28": {versionNegotiation: {mode: {pin: "2026-07-28"}}}, "2025-11-25": {}};
const picturesIn = (result) => result.content.filter((part) => part.type === "image");

async function toolsOf(project, options) {
  const agent = await project.agent(options);
  await agent.listTools(); // From here on, the client holds answers to their schemas.
  const call = (name, args, more) => agent.callTool({name, arguments: args}, more);
  const data = async (name, args) => {
    const {structuredContent} = await call(name, args);
    expect(structuredContent.error).toBeUndefined();
    return structuredContent.data;
  };
  return {agent, call, data};
}

for (const [revision, options] of Object.entries(kRevisions)) {
  test(`${revision}: every tool is offered, with pictures, progress, cancelling and errors`, async ({project}) => {
    project.buildRoom();
    const {agent, call, data} = await toolsOf(project, options);
    expect(agent.getNegotiatedProtocolVersion()).toBe(revision);
    const {tools} = await agent.listTools();
    const registry = JSON.parse(spawnSync(backlot, ["--json", "tool"]).stdout).data.tools.map((tool) => tool.name);
    expect(tools.map((tool) => tool.name)).toEqual(expect.arrayContaining(registry));
    expect(
      tools
        .filter((tool) => ["list_kits", "revise_set"].includes(tool.name))
        .map((tool) => tool.annotations.readOnlyHint),
    ).toEqual([false, true]);

    const told = [];
    const views = await call(
      "render_views",
      {set: "room", size: "160x90"},
      {onprogress: ({progress}) => told.push(progress)},
    );
    expect(picturesIn(views)).toHaveLength(4);
    expect(told.length).toBeGreaterThan(0);
    expect(told).toEqual([...new Set(told)].sort((a, b) => a - b));
    expect(await call("render_still", {set: "rom"})).toMatchObject({
      isError: true,
      structuredContent: {error: {message: expect.stringContaining('did you mean "room"')}},
    });
    await expect(call("no_such_tool", {})).rejects.toMatchObject({code: -32602});

    // It would take minutes, and the edit after it waits for it.
    const stopper = new AbortController();
    await expect(
      call(
        "make",
        {words: "a closet", out: ".", samples: 200},
        {signal: stopper.signal, onprogress: () => stopper.abort()},
      ),
    ).rejects.toThrow();
    await data("add_piece", {set: "room", piece: "globe"});
    expect((await data("list_project", {})).sets).toHaveLength(1);
  });
}

test("a screenplay becomes an edited, rendered film through MCP alone", async ({project}) => {
  const {call, data} = await toolsOf(project, kRevisions["2026-07-28"]);
  const text = "INT. OFFICE - NIGHT\n\nANN sits at the desk.\n\nANN\nLate again.\n";
  const [{set}] = (await data("read_script", {text, name: "pilot", size: "64x36"})).sets;
  await data("edit_set", {set, words: "add a globe"});
  await data("revise_film", {
    film: "pilot",
    patch: [
      {op: "replace", path: "/timelines/0/size", value: [192, 108]},
      {op: "replace", path: "/timelines/0/fps", value: 4},
    ],
  });
  const still = async () => picturesIn(await call("render_film_stills", {film: "pilot", times: ["0.5"]}))[0].data;
  const before = await still();
  await data("animate_film", {film: "pilot", target: "camera", channel: "focalMm", time: 0.5, value: 85, as: "key"});
  expect(await still()).not.toBe(before);

  const {job} = await data("render_film", {film: "pilot", background: true});
  const done = await data("job_status", {job, waitS: 50});
  expect(done).toMatchObject({state: "done", frames: (await data("read_film", {film: "pilot"})).frames});
  expect(readFileSync(project.path(done.video), "latin1").slice(4, 8)).toBe("ftyp");
  const slow = await data("render_still", {set, samples: 200, background: true});
  await data("cancel_job", {job: slow.job});
  expect((await call("job_status", {job: slow.job, waitS: 50})).structuredContent.data.state).toBe("cancelled");
  await data("undo", {});
  expect(await still()).toBe(before);
});

test("a long answer comes in pages that add up to the whole", async ({project}) => {
  const {call} = await toolsOf(project);
  let result = await call("list_library", {});
  const pieces = result.structuredContent.data.pieces;
  for (let more; (more = result.structuredContent.more.find((one) => one.pointer === "/data/pieces"));) {
    expect(result.content[0].text.length).toBeLessThan(14_000);
    result = await call("read_more", {answer: result.structuredContent.answer, pointer: more.pointer, from: more.from});
    pieces.push(...result.structuredContent.data.value);
  }
  expect(pieces).toEqual(project.tool("list_library").pieces);
});

test("what is not a good request gets the error that the protocol names, and the server goes on", ({project}) => {
  const meta = (version) => ({
    _meta: {"io.modelcontextprotocol/protocolVersion": version, "io.modelcontextprotocol/clientCapabilities": {}},
  });
  const request = (id, method, params) => JSON.stringify({jsonrpc: "2.0", id, method, params});
  const lines = [
    "{oops",
    "[]",
    request(null, "ping"),
    request(1, "tools/list"),
    request(2, "server/discover", meta("1999-01-01")),
    request(3, "ping", meta("2026-07-28")),
    request(undefined, "notifications/unknown"),
    request(4, "server/discover", meta("2026-07-28")),
    request("five", "initialize", {protocolVersion: "1999-01-01"}),
  ];
  const {stdout, status} = spawnSync(backlot, ["-C", project.folder, "mcp"], {
    input: lines.join("\r\n"),
    encoding: "utf8",
  });
  expect(status).toBe(0);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    {error: {code: -32700}},
    {error: {code: -32600}},
    {error: {code: -32600}},
    {id: 1, error: {code: -32602}},
    {
      id: 2,
      error: {
        code: -32022,
        data: {requested: "1999-01-01", supported: expect.arrayContaining(Object.keys(kRevisions))},
      },
    },
    {id: 3, error: {code: -32601}},
    {id: 4, result: {resultType: "complete", cacheScope: "public", capabilities: {tools: {}}}},
    {id: "five", result: {protocolVersion: "2025-11-25"}},
  ]);
});
