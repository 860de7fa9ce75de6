// The library drawer: every piece, by shelf or by words, the project's own first.
import type {ComponentChildren, JSX} from "preact";
import {useEffect, useRef, useState} from "preact/hooks";
import {read} from "../api/client";
import {useLibrary, useLoad} from "../api/loading";
import type {Kit} from "../api/types";
import {Blank, Button, Waiting} from "../ui/controls";
import {Select} from "../ui/fields";
import {Thumbnail} from "../ui/thumbnail";
import {kitOf} from "../ui/words";

export const kPieceType = "application/x-backlot-piece";
const kAll = "all shelves";

interface Props {
  onChoose: (ref: string) => unknown;
  onClose: () => void;
  /** Tiles are dragged, and it takes a double click to choose one. */
  isDragged?: boolean;
  /** The kits that most of these pieces are from come first. */
  used?: string[];
  /** How the set that they are for would show them. */
  drawnAs?: {style?: string; palette: Record<string, string>};
  children?: ComponentChildren;
}

function Tile({piece, kit, ...props}: Props & {piece: Kit["pieces"][number]; kit: Kit}): JSX.Element {
  const onClick = (event: MouseEvent): unknown =>
    event.detail !== (props.isDragged ? 1 : 2) && event.detail < 3 && props.onChoose(piece.ref);
  return (
    <button
      type="button"
      class="tile"
      aria-label={piece.name}
      title={piece.ref}
      draggable={props.isDragged}
      onClick={onClick}
      onDragStart={(event) => event.dataTransfer?.setData(kPieceType, piece.ref)}
    >
      <Thumbnail of={{piece: piece.ref, ...props.drawnAs}} version={kit.hash} showsSize />
      <span>{piece.name}</span>
    </button>
  );
}

/** Its tiles are made when it first comes near the screen. */
function Shelf({kit, ...props}: Props & {kit: Kit}): JSX.Element {
  const self = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(false);
  useEffect(() => {
    const watcher = new IntersectionObserver(
      (sightings) => sightings.some((one) => one.isIntersecting) && setNear(true),
    );
    if (self.current) watcher.observe(self.current);
    return () => watcher.disconnect();
  }, []);
  return (
    <>
      <h3>{kit.id === "kit.own" ? "Your own" : kit.name}</h3>
      <div class="tiles" ref={self} style={isNear ? {} : {height: `${40 * kit.pieces.length}px`}}>
        {isNear && kit.pieces.map((piece) => <Tile key={piece.ref} piece={piece} kit={kit} {...props} />)}
      </div>
    </>
  );
}

export function Drawer(props: Props): JSX.Element {
  const library = useLibrary();
  const [used] = useState(props.used ?? []);
  const [words, setWords] = useState("");
  const [shelf, setShelf] = useState(kAll);
  const search = useRef<HTMLInputElement>(null);
  useEffect(() => search.current?.focus(), []);
  const found = useLoad(async () => {
    const args = {words, limit: 120, shelf: shelf === kAll ? undefined : shelf};
    return words.trim() ? (await read<{pieces: {piece: string}[]}>("search_library", args)).pieces : undefined;
  }, [words, shelf]).value;

  const rank = (kit: Kit): number =>
    kit.isOwn ? -1e6 : -used.filter((ref) => kitOf(ref) === kit.id).length - (kit.shelf === "interior" ? 0.5 : 0);
  const kits = (library.value?.kits ?? [])
    .map((kit) => ({...kit, pieces: kit.pieces.filter((one) => one.role !== "shell")}))
    .filter((kit) => kit.pieces.length > 0)
    .sort((a, b) => rank(a) - rank(b));
  const tiles = found?.flatMap(({piece: ref}) =>
    kits.flatMap((kit) =>
      kit.pieces.filter((one) => one.ref === ref).map((piece) => <Tile key={ref} piece={piece} kit={kit} {...props} />),
    ),
  );
  return (
    <aside class="drawer" aria-label="Library" onKeyDown={(event) => event.key === "Escape" && props.onClose()}>
      <header>
        <input
          ref={search}
          type="search"
          aria-label="Search the library"
          placeholder="Search the library"
          value={words}
          onInput={(event) => setWords(event.currentTarget.value)}
        />
        <Select
          label="Shelf"
          value={shelf}
          options={[kAll, ...kits.map((kit) => kit.shelf).sort()]}
          onChange={setShelf}
        />
        <Button icon="close" label="Close the library" isBare onClick={props.onClose} />
      </header>
      <div class="scroll">
        {!library.value && <Waiting what="The library" fault={library.fault} />}
        {tiles ? (
          <div class="tiles">{tiles}</div>
        ) : (
          kits
            .filter((kit) => shelf === kAll || kit.shelf === shelf)
            .map((kit) => <Shelf key={kit.id} kit={kit} {...props} />)
        )}
        {library.value && tiles?.length === 0 && (
          <Blank icon="box" title="No piece answers to that">
            Try fewer words, or another shelf.
          </Blank>
        )}
      </div>
      {props.children && <footer>{props.children}</footer>}
    </aside>
  );
}
