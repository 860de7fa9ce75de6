// The frame round every screen.
import type {JSX} from "preact";
import {cancelJob, read} from "../api/client";
import {useLoad, useProject} from "../api/loading";
import {isOffline, isReadOnly, jobs} from "../api/news";
import type {Job} from "../api/types";
import {FilmScreen} from "../film/film_screen";
import {PieceScreen} from "../piece/piece_screen";
import {PrepareScreen} from "../prop/prepare";
import {PropScreen} from "../prop/prop_screen";
import {ScriptScreen} from "../script/script_screen";
import {SetScreen} from "../set/set_screen";
import {StartScreen} from "../start/start_screen";
import {Button} from "../ui/controls";
import {Icon} from "../ui/icons";
import {Toasts} from "../ui/toasts";
import {lastPart, wordsOf} from "../ui/words";
import {type History, HistoryButtons} from "./history";
import {KeyHelp} from "./key_help";
import {ProposalBar} from "./proposals";
import {type Route, route} from "./route";

const kScreens = new Map<string, [title: string, Screen: (props: Route) => JSX.Element]>([
  ["set", ["Set", SetScreen]],
  ["film", ["Film", FilmScreen]],
  ["script", ["Screenplay", ScriptScreen]],
  ["kit", ["Piece maker", PieceScreen]],
  ["prop", ["Prop", PropScreen]],
  ["prepare", ["Prop", PrepareScreen]],
]);

function JobCard({job}: {job: Job}): JSX.Element {
  return (
    <div class="toast job" role="status">
      <p>
        {wordsOf(job.tool)} <small>{job.stage}</small>
        <progress value={job.done} aria-label={wordsOf(job.tool)} />
      </p>
      <Button label="Cancel" onClick={() => cancelJob(job.job)} />
    </div>
  );
}

export function App(): JSX.Element {
  const project = useProject().value;
  const history = useLoad(() => read<History>("list_history", {limit: 200})).value ?? {
    done: [],
    undone: [],
    proposals: [],
  };
  const {screen, name} = route.value;
  const [title, Screen] = kScreens.get(screen) ?? ["", StartScreen];
  const items = {set: project?.sets, film: project?.films, script: project?.scripts, prop: project?.props}[screen];
  const shown =
    items?.find((one) => one.id === name)?.name ?? (name === "kit.own" ? "Your own kit" : wordsOf(lastPart(name)));
  document.title = `${title ? shown : (project?.name ?? "Backlot")} · Backlot Studio`;
  return (
    <>
      <header class="top">
        <nav>
          <a href="#" aria-label="Start">
            <img src="icon.svg" alt="" />
            {project?.name ?? "Backlot"}
          </a>
          {title && (
            <>
              <small>{title}</small>
              <h1>{shown}</h1>
            </>
          )}
        </nav>
        {isReadOnly.value && <span class="badge">Read-only</span>}
        <HistoryButtons history={history} />
        <KeyHelp />
      </header>
      {isOffline.value && (
        <section class="bar offline" role="alert">
          <Icon name="warn" />
          <p>
            Studio has stopped, and all that was saved is safe. Run <code>backlot studio</code> again and open the
            address that it prints.
          </p>
        </section>
      )}
      <ProposalBar proposals={history.proposals} />
      <Screen key={`${screen} ${name}`} {...route.value} />
      <div class="corner">
        {jobs.value
          .filter((job) => job.state === "running")
          .map((job) => (
            <JobCard key={job.job} job={job} />
          ))}
        <Toasts />
      </div>
    </>
  );
}
