// The strip of shots to look through, and the saving of the view as one more.
import type {JSX} from "preact";
import type {Edit} from "../api/editing";
import {isLocked} from "../shell/route";
import type {Viewport} from "../three/viewport";
import {Button} from "../ui/controls";
import {NumberInput} from "../ui/fields";
import {idFrom, wordsOf} from "../ui/words";
import type {SetView, Shot} from "./model";

const kHalfGateMm = 12;

export function Shots({
  view,
  shot,
  viewport,
  edit,
  onLook,
}: {
  view: SetView;
  shot?: Shot;
  viewport: Viewport;
  edit: Edit;
  onLook: (shot: Shot) => void;
}): JSX.Element {
  const {shots, id: set} = view.set;
  const save = async (): Promise<void> => {
    const {from, to, fovDeg} = viewport.pose;
    const without = view.root.children.filter((one) => !one.visible).map((one) => one.name);
    const value: Shot = {
      id: idFrom(
        "shot",
        shots.map((one) => one.id),
      ),
      fromM: from,
      toM: to,
      fovDeg,
      without,
    };
    if (await edit("revise_set", {patch: [{op: "add", path: "/shots/-", value}], why: `Saved ${value.id} of ${set}`}))
      onLook(value);
  };
  const remove = (gone: Shot): unknown =>
    edit("revise_set", {
      patch: [{op: "remove", path: `/shots/${shots.indexOf(gone)}`}],
      why: `Removed ${gone.id} of ${set}`,
    });
  const zoom = (focalMm: number): void =>
    void (viewport.pose = {...viewport.pose, fovDeg: (360 / Math.PI) * Math.atan(kHalfGateMm / focalMm)});
  return (
    <footer class="strip">
      <div class="chips" role="group" aria-label="Shots">
        {shots.map((one) => (
          <Button label={wordsOf(one.id)} isOn={one === shot} onClick={() => onLook(one)} />
        ))}
      </div>
      <label>
        <NumberInput
          label="Lens"
          value={Math.round(kHalfGateMm / Math.tan((viewport.camera.fov * Math.PI) / 360))}
          min={8}
          max={400}
          step={1}
          onChange={zoom}
        />
        mm
      </label>
      {shot ? (
        <Button
          icon="bin"
          label="Remove this shot"
          isBare
          isOff={isLocked.value || shots.length < 2}
          onClick={() => remove(shot)}
        />
      ) : (
        <Button icon="camera" label="Save this view" isOff={isLocked.value} onClick={save} />
      )}
    </footer>
  );
}
