// Where a project opens: a place to describe, a file to drop, and all that has been made.
import type {JSX} from "preact";
import {useState} from "preact/hooks";
import {attempt, change} from "../api/editing";
import {useProject} from "../api/loading";
import {runJob} from "../api/news";
import {droppedIn, FileButton, kModels, kScreenplays, type Picked, uploadAll} from "../library/files";
import {ImportDialog} from "../library/import_dialog";
import {go, isLocked, linkTo} from "../shell/route";
import {Button, Form, Waiting} from "../ui/controls";
import {Icon} from "../ui/icons";
import {kitOf, lastPart} from "../ui/words";
import {Shelves} from "./shelves";

const kIdeas = [
  "a smoky 1940s jazz club at night",
  "a diner in the rain",
  "a kelp forest",
  "a study: a desk under the window, two bookshelves and a globe",
];

export function StartScreen(): JSX.Element {
  const project = useProject();
  const [words, setWords] = useState("");
  const [isBuilding, setBuilding] = useState(false);
  const [isOver, setOver] = useState(false);
  const [importing, setImporting] = useState<Picked[]>();

  const build = async (): Promise<void> => {
    setBuilding(true);
    const built = await change<{set: string}>("build_set", {words});
    setBuilding(false);
    if (built) go(linkTo("set", built.set));
  };
  const take = async (files: Picked[]): Promise<void> => {
    const script = files.some(([name]) => kModels.test(name))
      ? undefined
      : files.find(([name]) => kScreenplays.test(name));
    if (!script) return setImporting(files.length > 0 ? files : undefined);
    const reading = await attempt(
      uploadAll([script], script[0]).then((file) => runJob<{name: string}>("read_script", {file})),
    );
    if (reading) go(linkTo("script", reading.name));
  };
  const onDrop = (event: DragEvent): void => {
    event.preventDefault();
    setOver(false);
    if (event.dataTransfer && !isLocked.value) void droppedIn(event.dataTransfer).then(take);
  };
  const onImported = (ref: string, isAModel: boolean): void =>
    go(isAModel ? linkTo("prepare", ref) : linkTo("kit", kitOf(ref), {piece: lastPart(ref)}));

  return (
    <main
      class="page"
      onDragOver={(event) => (event.preventDefault(), setOver(true))}
      onDragLeave={() => setOver(false)}
      onDrop={onDrop}
    >
      <div>
        {!isLocked.value && (
          <section class="hero">
            <div>
              <h2>Where does the scene take place?</h2>
              <Form onSubmit={build}>
                <input
                  autofocus
                  aria-label="Describe a place"
                  placeholder="Describe a place, and what is in it"
                  value={words}
                  onInput={(event) => setWords(event.currentTarget.value)}
                />
                <Button label={isBuilding ? "Building…" : "Build"} isMain isOff={isBuilding || !words.trim()} />
              </Form>
              <p class="ideas">
                {kIdeas.map((idea) => (
                  <Button label={idea} onClick={() => setWords(idea)} />
                ))}
              </p>
            </div>
            <div class={isOver ? "target over" : "target"}>
              <Icon name="page" />
              <b>Drop a screenplay or a model</b>
              <small>Fountain, Final Draft, GLB, glTF, OBJ</small>
              <FileButton label="Choose files" onPick={take} />
            </div>
          </section>
        )}
        {project.value ? <Shelves project={project.value} /> : <Waiting what="The project" fault={project.fault} />}
      </div>
      {importing && <ImportDialog files={importing} onClose={() => setImporting(undefined)} onImported={onImported} />}
    </main>
  );
}
