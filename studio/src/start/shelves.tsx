// A project's sets, films, screenplays, props and kits, as cards.
import type {ComponentChildren, JSX} from "preact";
import type {Item, Project} from "../api/types";
import {isLocked, linkTo} from "../shell/route";
import {Icon, type IconName} from "../ui/icons";
import {Thumbnail} from "../ui/thumbnail";
import {counted} from "../ui/words";

function Card(props: {item: Item; link: string; facts?: string; children: ComponentChildren}): JSX.Element {
  const {name, fault} = props.item;
  return (
    <a class="card" href={props.link} title={fault}>
      {fault ? (
        <span class="thumbnail">
          <Icon name="warn" />
        </span>
      ) : (
        props.children
      )}
      <b>{name}</b>
      <small class={fault && "fault"}>{fault ?? props.facts}</small>
    </a>
  );
}

function Shelf(props: {
  title: string;
  icon: IconName;
  empty: string;
  start?: [label: string, link: string];
  children: JSX.Element[];
}): JSX.Element {
  const isEmpty = props.children.length === 0;
  return (
    <section
      class={isEmpty ? "shelf empty" : "shelf"}
      aria-label={props.title}
      style={{flexGrow: props.children.length}}
    >
      <header>
        <h2>
          <Icon name={props.icon} />
          {props.title}
        </h2>
        {props.start && !isLocked.value && <a href={props.start[1]}>{props.start[0]}</a>}
      </header>
      {isEmpty ? <p>{props.empty}</p> : <div class="cards">{props.children}</div>}
    </section>
  );
}

export function Shelves({project}: {project: Project}): JSX.Element {
  const sets = project.sets.map((one) => one.hash).join();
  const card = (screen: string, item: Item, facts?: string, version = item.hash): JSX.Element => (
    <Card key={item.id} item={item} link={linkTo(screen, item.id)} facts={facts}>
      <Thumbnail of={{[screen]: item.id}} version={version} />
    </Card>
  );
  return (
    <div class="shelves">
      <Shelf title="Sets" icon="sun" empty="Describe a place, and it is built, dressed and lit.">
        {project.sets.map((set) => card("set", set, set.words || counted(set.elements ?? 0, "element")))}
      </Shelf>
      <Shelf title="Films" icon="film" empty="Open a set to make a film of it. A screenplay brings its own.">
        {project.films.map((film) => card("film", film, counted(film.scenes ?? 0, "scene"), `${film.hash} ${sets}`))}
      </Shelf>
      <Shelf title="Screenplays" icon="page" empty="Drop one for its sets, a storyboard and an animatic.">
        {project.scripts.map((script) => (
          <Card
            key={script.id}
            item={script}
            link={linkTo("script", script.id)}
            facts={counted(script.scenes ?? 0, "scene")}
          >
            <span class="thumbnail title-page">
              <span>{script.name}</span>
            </span>
          </Card>
        ))}
      </Shelf>
      <Shelf
        title="Props"
        icon="box"
        empty="Any model or piece can be made ready for a game."
        start={["Prepare a prop", linkTo("prepare", "")]}
      >
        {project.props.map((prop) => card("prop", prop, prop.stage))}
      </Shelf>
      <Shelf
        title="Kits"
        icon="copy"
        empty="Pieces that you make or bring in are kept here."
        start={["New piece", linkTo("kit", "kit.own", {piece: ""})]}
      >
        {project.kits.map((kit) => (
          <Card
            key={kit.id}
            item={kit}
            link={linkTo("kit", `kit.${kit.id}`)}
            facts={counted(kit.pieces?.length ?? 0, "piece")}
          >
            <span class="thumbnail several">
              {kit.pieces?.slice(-2).map((id) => (
                <Thumbnail of={{piece: `kit.${kit.id}.${id}`}} version={kit.hash} />
              ))}
            </span>
          </Card>
        ))}
      </Shelf>
    </div>
  );
}
