// The piece as it builds now, with the chosen part glowing.
import type {JSX} from "preact";
import {useLayoutEffect} from "preact/hooks";
import * as THREE from "three";
import type {Socket, Vec3} from "../api/types";
import {floorUnder, socketMark} from "../three/marks";
import {Canvas, type Stage, useObjects, useViewKeys} from "../three/stage";
import type {Built} from "../three/stock";
import {kAccent} from "../three/viewport";
import {isUnder} from "./recipe";

export interface PieceView extends Built {
  minM: Vec3;
  maxM: Vec3;
  triangles: number;
  sockets: Socket[];
}

const unseen = new THREE.MeshBasicMaterial({visible: false, side: THREE.DoubleSide});
const glow = new THREE.MeshBasicMaterial({
  color: kAccent,
  transparent: true,
  opacity: 0.4,
  depthTest: false,
  toneMapped: false,
});

export function PieceViewport(props: {
  stage: Stage;
  view: PieceView;
  part: string;
  showsSockets: boolean;
  onChoose: (part: string) => void;
}): JSX.Element {
  const {stage, view, part} = props;
  const {viewport} = stage;
  const box = new THREE.Box3(new THREE.Vector3(...view.minM), new THREE.Vector3(...view.maxM));
  const solids = view.objects.filter((_, i) => view.nodes[i]?.role === "part" && view.nodes[i].name.startsWith("/"));
  useLayoutEffect(() => {
    const chosen = solids.filter((one) => part && isUnder(one.name, part));
    for (const solid of solids)
      Object.assign(solid, {material: chosen.includes(solid) ? glow : unseen, castShadow: false});
    viewport.show(view.root);
    viewport.outline(chosen);
  }, [view, part]);
  useLayoutEffect(() => viewport.frame(box, [0.6, 0.45, 1], 1.45), []);
  useObjects(stage, viewport.scene, () => floorUnder(box, viewport), [view]);
  useObjects(
    stage,
    viewport.overlay,
    () => (props.showsSockets ? view.sockets.map((one) => socketMark(one, box.min.distanceTo(box.max))) : []),
    [view, props.showsSockets],
  );
  useViewKeys(stage, () => box);
  return <Canvas stage={stage} onPick={(event) => props.onChoose(viewport.pick(event, solids)?.object.name ?? "")} />;
}
