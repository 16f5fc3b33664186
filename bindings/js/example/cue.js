// The cue, and the marks that show what a stroke will do.

/** @import { Call, Drawing, Game, Shot } from "pool-sim" */
/** @import { Vector3 } from "three" */

import * as THREE from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";

/** From the tip to the butt: each part's length in m, and its colour. */
const CUE_PARTS = /** @type {const} */ ([
  [0.004, "#3f78b8"],
  [0.016, "#f4f0e4"],
  [0.72, "#d9b57c"],
  [0.02, "#c9c9c9"],
  [0.3, "#4a1c0e"],
  [0.28, "#15151a"],
  [0.11, "#4a1c0e"],
]);
/** Marks lie this far above the cloth, in m. */
const LIFT = 0.001;

export class Cue extends THREE.Group {
  /** It points along x, with its tip at the origin. */
  #stick = new THREE.Group();

  constructor() {
    super();
    const radius = (/** @type {number} */ fromTip) => 0.0062 + 0.0058 * fromTip;
    let fromTip = 0;
    for (const [length, color] of CUE_PARTS) {
      const shape = new THREE.CylinderGeometry(radius(fromTip), radius(fromTip + length), length, 20);
      shape.rotateZ(-Math.PI / 2).translate(-fromTip - length / 2, 0, 0);
      const part = new THREE.Mesh(shape, new THREE.MeshStandardMaterial({ color, roughness: 0.3 }));
      part.castShadow = true;
      this.#stick.add(part);
      fromTip += length;
    }
    this.add(this.#stick);
  }

  /**
   * @param {Shot | null} shot
   * @param {Vector3} ball
   * @param {number} radius
   * @param {number} drawn how far back the cue is, from 0 to 1
   */
  show(shot, ball, radius, drawn) {
    const { aim = 0, speed, side = 0, top = 0, elevation = 0 } = shot ?? {};
    this.visible = speed !== undefined;
    this.position.copy(ball);
    this.rotation.set(0, THREE.MathUtils.degToRad(elevation), THREE.MathUtils.degToRad(aim), "ZYX");
    this.#stick.position.set(-radius - drawn * (0.015 + 0.01 * (speed ?? 0)), -side * radius, top * radius);
  }
}

export class Guide extends THREE.Group {
  #game;
  #radius;
  #pockets;
  /** The stroke that the lines are for. @type {Shot | null} */
  #shot = null;
  #lines = new THREE.Group();
  #pen = new LineMaterial({ linewidth: 2, transparent: true, opacity: 0.7 });
  #ghost;
  #rings;

  /**
   * @param {Game} game
   * @param {Drawing} drawing
   */
  constructor(game, drawing) {
    super();
    this.#game = game;
    this.#radius = drawing.looks[0].radius;
    this.#pockets = game.table().pockets.map(([x, y]) => ({ x, y }));
    const glass = new THREE.MeshStandardMaterial({ transparent: true, opacity: 0.3, roughness: 0.2 });
    this.#ghost = new THREE.Mesh(new THREE.SphereGeometry(this.#radius, 32, 16), glass);
    const ring = (/** @type {number} */ radius, /** @type {string} */ color) =>
      new THREE.Mesh(new THREE.RingGeometry(radius, radius + 0.005, 48), new THREE.MeshBasicMaterial({ color }));
    this.#rings = {
      hand: ring(1.7 * this.#radius, "white"),
      ball: ring(1.4 * this.#radius, "#ffc94d"),
      pocket: ring(2.8 * this.#radius, "#ffc94d"),
    };
    this.add(this.#lines, this.#ghost, ...Object.values(this.#rings));
  }

  /**
   * @param {Shot | null} shot
   * @param {Vector3 | null} inHand where the ball in hand is
   * @param {Vector3 | null} called where the ball that is called is
   */
  show(shot, inHand, called) {
    this.visible = shot !== null;
    const pocket = this.#pockets[/** @type {Call | undefined} */ (shot?.call)?.pocket ?? -1];
    mark(this.#rings.hand, inHand, LIFT);
    mark(this.#rings.ball, called, LIFT);
    mark(this.#rings.pocket, pocket, 1.5 * this.#radius);
    if (shot && shot !== this.#shot) this.#trace(shot);
    this.#shot = shot;
  }

  /** @param {Shot} shot */
  #trace(shot) {
    const { paths, ghost, is_lost: isLost } = this.#game.guide(shot);
    for (const line of this.#lines.children) /** @type {Line2} */ (line).geometry.dispose();
    this.#lines.clear();
    for (const { points } of paths.filter(({ points }) => points.length > 3)) {
      this.#lines.add(new Line2(new LineGeometry().setPositions(points), this.#pen));
    }
    // The points are of the balls' centres.
    this.#lines.position.z = LIFT - this.#radius;
    this.#pen.color.set(isLost ? "#ff7a66" : "white");
    this.#ghost.visible = ghost !== null;
    if (ghost) this.#ghost.position.fromArray(ghost);
  }
}

/**
 * @param {THREE.Mesh} ring
 * @param {{x: number, y: number} | null | undefined} at
 * @param {number} height
 */
function mark(ring, at, height) {
  ring.visible = Boolean(at);
  if (at) ring.position.set(at.x, at.y, height);
}
