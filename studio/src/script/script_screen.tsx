// A screenplay as it was read: its places, each with a picker, and its scenes with their storyboard.
import type {JSX} from "preact";
import {fetchFile, fileUrl, read} from "../api/client";
import {attempt} from "../api/editing";
import {useLoad, useProject} from "../api/loading";
import {runJob} from "../api/news";
import {isLocked, linkTo, type Route} from "../shell/route";
import {Button, Waiting} from "../ui/controls";
import {Icon} from "../ui/icons";
import {counted} from "../ui/words";
import {type Place, PlaceCard} from "./place_card";

interface Reading {
  title: string;
  places: Place[];
  cast: {name: string; color: string}[];
  scenes: {number: string; heading: string; place: string; cast: string[]; props: string[]}[];
}

interface Panel {
  frames: string[];
  lines: {speaker: string; text: string}[];
}

/** From the storyboard's page, which has its pictures inside it. */
async function panelsOf(name: string): Promise<Panel[]> {
  const page = (await (await fetchFile(`storyboards/${name}.html`)).text()).replace(
    /<style>.*?<\/style>| style="[^"]*"/gs,
    "",
  );
  return [...new DOMParser().parseFromString(page, "text/html").querySelectorAll("section")].map((section) => ({
    frames: [...section.querySelectorAll("img")]
      .map((frame) => frame.src)
      .filter((source) => source.startsWith("data:image/")),
    lines: [...section.querySelectorAll("p:not(.facts)")].map((line) => ({
      speaker: line.querySelector("b")?.textContent ?? "",
      text: line.lastChild?.textContent ?? "",
    })),
  }));
}

export function ScriptScreen({name}: Route): JSX.Element {
  const {value: reading, fault} = useLoad(
    async () => (await read<{value: Reading}>("read_document", {document: `script.${name}`, noSchema: true})).value,
  );
  const panels = useLoad(() => panelsOf(name));
  const project = useProject().value;
  if (!reading || fault) return <Waiting what="The screenplay" fault={fault} />;

  const readAgain = (correction: object = {}): Promise<unknown> =>
    attempt(runJob("read_script", {name, ...correction}));
  const scenesAt = (place: Place): number => reading.scenes.filter((scene) => scene.place === place.id).length;
  const places = reading.places.filter((place) => scenesAt(place) > 0 || place.sameAs);
  return (
    <main class="reading">
      <fieldset class="scroll places" aria-label="Places" disabled={isLocked.value}>
        <h3>{counted(places.length, "place")}</h3>
        {places.map((place) => (
          <PlaceCard
            key={place.id}
            place={place}
            places={places}
            scenes={scenesAt(place)}
            sets={project?.sets ?? []}
            onCorrect={(correction) => readAgain({place: place.id, ...correction})}
          />
        ))}
      </fieldset>
      <div class="scroll board">
        <header>
          <h2>
            {reading.title || name} <small>{counted(reading.scenes.length, "scene")}</small>
          </h2>
          {panels.value && (
            <a class="button" href={fileUrl(`storyboards/${name}.pdf`)} download={`${name}.pdf`}>
              <Icon name="out" />
              Storyboard PDF
            </a>
          )}
          {panels.fault && <Button label="Draw the storyboard" isOff={isLocked.value} onClick={() => readAgain()} />}
          {project?.films.some((film) => film.id === name) && (
            <a class="button main" href={linkTo("film", name)}>
              <Icon name="play" />
              Open the animatic
            </a>
          )}
        </header>
        {reading.scenes.map((scene, i) => (
          <article aria-label={scene.heading}>
            <h3>
              <i>{scene.number}</i>
              {scene.heading}
            </h3>
            <div class="frames">
              {panels.value?.[i]?.frames.map((frame) => (
                <img src={frame} alt="" loading="lazy" />
              ))}
            </div>
            <div class="lines">
              <p class="cast">
                {scene.cast.map((who) => (
                  <span>
                    <i style={{background: reading.cast.find((one) => one.name === who)?.color}} />
                    {who}
                  </span>
                ))}
                {scene.props.length > 0 && <small>{scene.props.join(", ")}</small>}
              </p>
              {panels.value?.[i]?.lines.map((line) => (
                <p>
                  {line.speaker && <b>{line.speaker}</b>}
                  {line.text}
                </p>
              ))}
            </div>
          </article>
        ))}
      </div>
    </main>
  );
}
