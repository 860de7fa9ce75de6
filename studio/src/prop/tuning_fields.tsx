// The fields of a prop's physics, colliders and sockets.
import type {JSX} from "preact";
import type {Socket, Vec3} from "../api/types";
import {cssColorOf} from "../three/marks";
import {Button, Line, Section} from "../ui/controls";
import {NumberRow, rounded, Row, SelectRow, SliderRow, TextRow, Vec3Row} from "../ui/fields";
import {ObjectFields} from "../ui/object_fields";
import {sizeOf, wordsOf} from "../ui/words";
import {boundsOf, type Chosen, type Collider, movedSocket, type Physics, type PropView, type Tuning} from "./model";

interface Props {
  view: PropView;
  tuning: Tuning;
  chosen: Chosen;
  onChoose: (chosen: Chosen) => void;
  onChange: (tuning: Tuning) => void;
}

export function PhysicsFields({view, tuning, onChange}: Props): JSX.Element {
  const field = <Key extends keyof Physics>(label: string, key: Key) => ({
    label,
    value: tuning.physics[key],
    onChange: (value: Physics[Key]) => onChange({...tuning, physics: {...tuning.physics, [key]: value}}),
  });
  return (
    <Section title="Physics">
      <SelectRow {...field("Motion", "motion")} options={["static", "dynamic"]} />
      <NumberRow {...field("Mass (kg)", "massKg")} min={0.001} step={0.1} />
      <SliderRow {...field("Friction", "friction")} max={2} />
      <SliderRow {...field("Bounce", "restitution")} max={1} />
      <SliderRow {...field("Displacement", "displacementScale")} max={2} />
      <Row label="Centre of mass">
        <span class="value">
          <i class="balance" />
          {view.physics.centerOfMassM.map((one) => rounded(one, 2)).join(", ")}
        </span>
      </Row>
    </Section>
  );
}

export function LodFields({view, tuning, onChange}: Props): JSX.Element {
  return (
    <Section title="LOD transitions">
      {tuning.lods.slice(0, -1).map((least, i) => (
        <SliderRow
          label={`${view.saved.lods[i]?.node} down to`}
          value={least}
          max={1}
          onChange={(now) => onChange({...tuning, lods: tuning.lods.with(i, now)})}
        />
      ))}
      <p class="hint">As shares of the screen's height. Zoom with Auto LOD to see them.</p>
    </Section>
  );
}

export function ColliderFields({view, tuning, chosen, onChoose, onChange}: Props): JSX.Element {
  const {colliders} = tuning;
  const index = chosen?.list === "colliders" ? chosen.index : -1;
  const one = colliders[index];
  const put = (now: Collider[], chooses?: number): void => (
    onChange({...tuning, colliders: now}),
    onChoose(chooses === undefined ? undefined : {list: "colliders", index: chooses})
  );
  const change = (fields: Partial<Collider>): unknown => one && put(colliders.with(index, {...one, ...fields}), index);
  const half = rounded(Math.max(...view.saved.sizeM) / 8, 3);
  const add = (shape: Collider["shape"]): void =>
    put(
      [
        ...colliders,
        {shape, centerM: [0, view.saved.sizeM[1] / 2, 0], halfExtentsM: [half, half, half], rotationDeg: [0, 0, 0]},
      ],
      colliders.length,
    );
  const [radius = 0, halfHeight = 0] = one?.halfExtentsM ?? [];
  return (
    <>
      <p class="buttons roomy">
        {(["box", "cylinder", "sphere"] as const).map((shape) => (
          <Button icon="plus" label={wordsOf(shape)} onClick={() => add(shape)} />
        ))}
      </p>
      <div class="scroll short" role="group" aria-label="Colliders">
        {colliders.map((own, i) => (
          <Line isChosen={i === index} onClick={() => onChoose({list: "colliders", index: i})}>
            <span>
              {wordsOf(own.shape)} {i + 1}
            </span>
            <small>{sizeOf(own.halfExtentsM.map((side) => 2 * side))}</small>
          </Line>
        ))}
      </div>
      {one && (
        <Section title={`${wordsOf(one.shape)} ${index + 1}`}>
          <Vec3Row label="Centre" value={one.centerM} step={0.002} onChange={(centerM) => change({centerM})} />
          {one.shape === "box" && (
            <Vec3Row
              label="Half size"
              value={one.halfExtentsM}
              min={0.001}
              step={0.002}
              onChange={(halfExtentsM) => change({halfExtentsM})}
            />
          )}
          {["cylinder", "sphere"].includes(one.shape) && (
            <NumberRow
              label="Radius"
              value={radius}
              min={0.001}
              step={0.002}
              onChange={(r) => change({halfExtentsM: [r, one.shape === "sphere" ? r : halfHeight, r]})}
            />
          )}
          {one.shape === "cylinder" && (
            <NumberRow
              label="Half height"
              value={halfHeight}
              min={0.001}
              step={0.002}
              onChange={(h) => change({halfExtentsM: [radius, h, radius]})}
            />
          )}
          <Vec3Row
            label="Turn (°)"
            value={one.rotationDeg}
            step={1}
            onChange={(rotationDeg) => change({rotationDeg})}
          />
          <NumberRow
            label="How dense"
            value={one.massWeight ?? 1}
            min={0}
            onChange={(massWeight) => change({massWeight})}
          />
          <p class="buttons">
            <Button icon="copy" label="Copy" onClick={() => put([...colliders, one], colliders.length)} />
            <Button icon="bin" label="Delete" onClick={() => put(colliders.toSpliced(index, 1))} />
          </p>
        </Section>
      )}
    </>
  );
}

export function SocketFields({view, tuning, chosen, onChoose, onChange}: Props): JSX.Element {
  const {sockets} = tuning;
  const index = chosen?.list === "sockets" ? chosen.index : -1;
  const one = sockets[index];
  const put = (now: Socket[], chooses?: number): void => (
    onChange({...tuning, sockets: now}),
    onChoose(chooses === undefined ? undefined : {list: "sockets", index: chooses})
  );
  const change = (now: Socket): void => put(sockets.with(index, now), index);
  const [, height] = view.saved.sizeM;
  const front: Vec3 = [0, 0, rounded(boundsOf(view).max.z + 0.4)];
  const fresh: Record<string, Partial<Socket>> = {
    sit: {},
    sleep: {},
    use: {positionM: front, yawDeg: 180},
    place: {positionM: [0, height, 0], radiusM: 0.1},
    grip: {radiusM: 0.02, approaches: undefined},
  };
  const add = (kind: string): void =>
    put(
      [...sockets, {kind, positionM: [0, Math.min(height, 0.55), 0], yawDeg: 0, approaches: [front], ...fresh[kind]}],
      sockets.length,
    );
  return (
    <>
      <p class="buttons roomy">
        {Object.keys(fresh).map((kind) => (
          <Button icon="plus" label={wordsOf(kind)} onClick={() => add(kind)} />
        ))}
      </p>
      <div class="scroll short" role="group" aria-label="Sockets">
        {sockets.map((own, i) => (
          <Line isChosen={i === index} onClick={() => onChoose({list: "sockets", index: i})}>
            <i style={{background: cssColorOf(own.kind)}} />
            <span>
              {wordsOf(own.kind)} {i + 1}
            </span>
            <small>{own.role}</small>
          </Line>
        ))}
      </div>
      {one && (
        <Section title={`${wordsOf(one.kind)} ${index + 1}`}>
          <Vec3Row
            label="Position"
            value={one.positionM}
            step={0.002}
            onChange={(positionM) => change(movedSocket(one, positionM))}
          />
          <TextRow label="Role" value={one.role ?? ""} onChange={(role) => change({...one, role: role || undefined})} />
          <ObjectFields
            label="Socket"
            value={{...one}}
            hidden={["kind", "role", "positionM"]}
            more={{radiusM: 0.1, sizeM: [0.3, 0.3]}}
            onChange={(now) => change(now as unknown as Socket)}
          />
          <p class="buttons">
            <Button icon="bin" label="Delete" onClick={() => put(sockets.toSpliced(index, 1))} />
          </p>
        </Section>
      )}
    </>
  );
}
