// The water test. The engine works out every step; this plays them.
import type {JSX} from "preact";
import {useEffect, useLayoutEffect, useState} from "preact/hooks";
import * as THREE from "three";
import {view as ask} from "../api/client";
import {useLoad} from "../api/loading";
import type {Span} from "../api/types";
import {floorUnder} from "../three/marks";
import {Canvas, type Stage, useObjects} from "../three/stage";
import {Button, Section} from "../ui/controls";
import {rounded, SliderRow} from "../ui/fields";
import {useKeys} from "../ui/keys";
import {boundsOf, type PropView, type Tuning} from "./model";

export interface Tank {
  waterHeight: number;
  density: number;
  gravity: number;
  waves: number;
  wavePeriod: number;
  current: number;
}

export const tankFor = (view: PropView): Tank => ({
  waterHeight: rounded(1.1 * Math.hypot(...view.saved.sizeM), 1) || 0.1,
  density: 1000,
  gravity: 9.81,
  waves: 0,
  wavePeriod: 3,
  current: 0,
});

interface Floating {
  floats: boolean;
  aground: boolean;
  submergedFraction: number;
  tiltDeg: number;
  mostLoadKg: number;
  stepsASecond: number;
  poses: Span;
}

export function TankFields({
  tank,
  size,
  onChange,
}: {
  tank: Tank;
  size: number;
  onChange: (tank: Tank) => void;
}): JSX.Element {
  const field = (label: string, key: keyof Tank) => ({
    label,
    value: tank[key],
    onChange: (value: number) => onChange({...tank, [key]: value}),
  });
  return (
    <Section title="The tank">
      <SliderRow {...field("Water (m)", "waterHeight")} max={4 * size} />
      <SliderRow {...field("Density", "density")} min={500} max={1500} />
      <SliderRow {...field("Gravity", "gravity")} min={0.1} max={30} />
      <SliderRow {...field("Waves (m)", "waves")} max={Math.min(size, 10)} />
      <SliderRow {...field("Their period (s)", "wavePeriod")} min={0.5} max={10} />
      <SliderRow {...field("Current (m/s)", "current")} min={-3} max={3} />
      <p class="hint">These are not saved.</p>
    </Section>
  );
}

/** As the engine has it: one deep-water wave, carried along X by the current. */
function heightAt(x: number, timeS: number, tank: Tank): number {
  const rate = (2 * Math.PI) / tank.wavePeriod;
  return (
    tank.waterHeight +
    (tank.waves / 2) * Math.cos(((rate * rate) / tank.gravity) * (x - tank.current * timeS) - rate * timeS)
  );
}

function waterOf(size: number): THREE.Mesh {
  const material = new THREE.MeshStandardMaterial({
    color: 0x1670b0,
    roughness: 0.25,
    transparent: true,
    opacity: 0.5,
    depthWrite: false,
  });
  return Object.assign(new THREE.Mesh(new THREE.BoxGeometry(2.4 * size, 1, 1.4 * size, 96, 1, 1), material), {
    frustumCulled: false,
  });
}

export function WaterTest({
  stage,
  name,
  view,
  tuning,
  tank,
}: {
  stage: Stage;
  name: string;
  view: PropView;
  tuning: Tuning;
  tank: Tank;
}): JSX.Element {
  const {viewport} = stage;
  const [start, setStart] = useState("dropped");
  const [seconds, setSeconds] = useState(10);
  const [step, setStep] = useState(0);
  const [isRunning, setRunning] = useState(false);
  const {value: test, fault} = useLoad(async () => {
    const packet = await ask<Floating>("float", {package: name, tuning, ...tank, start, seconds});
    return {...packet.data, poses: new Float32Array(packet.bytes(packet.data.poses))};
  }, [tuning, tank, start, seconds]);
  const rate = test?.stepsASecond ?? 120;
  const last = (test?.poses.length ?? 16) / 16 - 1;
  const shown = Math.min(step, last);

  useEffect(() => {
    if (!isRunning) return;
    const began = performance.now() - (1000 * shown) / rate;
    let asked = requestAnimationFrame(function tick() {
      const now = Math.floor(((performance.now() - began) * rate) / 1000);
      setStep(Math.min(now, last));
      if (now >= last) setRunning(false);
      else asked = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(asked);
  }, [isRunning, test]);

  const size = Math.hypot(...view.saved.sizeM);
  const box = new THREE.Box3(
    new THREE.Vector3(-1.2 * size, -0.2 * size, -0.3 * size),
    new THREE.Vector3(1.2 * size, tank.waterHeight + 0.7 * size, 0.3 * size),
  );
  const [water] = useObjects(
    stage,
    viewport.scene,
    () => [waterOf(size), ...floorUnder(boundsOf(view).expandByScalar(size / 3), viewport)],
    [size],
  ) as [THREE.Mesh];
  useLayoutEffect(() => viewport.frame(box, [0.3, 0.28, 1], 1), []);
  useLayoutEffect(() => {
    const [body] = view.root.children;
    for (const one of view.root.children) one.visible = one === body;
    if (body && test)
      new THREE.Matrix4().fromArray(test.poses, 16 * shown).decompose(body.position, body.quaternion, body.scale);
    // The tank goes along with whatever the current carries off.
    const drift = body?.position.x ?? 0;
    body?.position.setX(0);
    const points = water.geometry.getAttribute("position");
    for (let i = 0; i < points.count; ++i)
      points.setY(i, points.getY(i) > 0 ? Math.max(heightAt(points.getX(i) + drift, shown / rate, tank), 1e-4) : 0);
    points.needsUpdate = true;
    water.geometry.computeVertexNormals();
    viewport.show(view.root);
  }, [view, test, shown, tank]);

  const begin = (from: string, runs: boolean): void => (setStart(from), setSeconds(10), setStep(0), setRunning(runs));
  const skip = (steps: number): void => {
    setRunning(false);
    setStep(shown + steps);
    setSeconds(Math.min(Math.max(seconds, Math.ceil((shown + steps) / rate)), 120));
  };
  const run = (): void => (shown === last ? begin(start, true) : setRunning(!isRunning));
  useKeys({" ": run});
  return (
    <>
      <div class="frame lit">
        <Canvas stage={stage} />
        {fault && (
          <p class="note fault" role="alert">
            {fault}
          </p>
        )}
        {test && !fault && (
          <p class="captions" role="status">
            <span>
              <b>
                {test.floats ? "It floats" : tuning.physics.massKg < test.mostLoadKg ? "It runs aground" : "It sinks"}
              </b>{" "}
              {Math.round(100 * test.submergedFraction)}% under, tilted {Math.round(test.tiltDeg)}°, and awash at{" "}
              {Number(test.mostLoadKg.toPrecision(3))} kg
            </span>
          </p>
        )}
      </div>
      <footer class="strip">
        <div class="chips">
          <Button
            icon={isRunning ? "pause" : "play"}
            label={isRunning ? "Pause" : "Run drop"}
            keys="Space"
            onClick={run}
          />
          <Button label="Step 1/120 s" onClick={() => skip(1)} />
          <Button label="Simulate 10 s" onClick={() => skip(10 * rate)} />
          <Button label="Reset upright" onClick={() => begin("dropped", false)} />
          <Button label="Tip 65°" onClick={() => begin("tipped", true)} />
          <Button label="Submerge" onClick={() => begin("submerged", true)} />
        </div>
        <output aria-label="Time in the water">{(shown / rate).toFixed(2)} s</output>
      </footer>
    </>
  );
}
