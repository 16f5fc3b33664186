// The balls, where the library's frames put them.

/** @import { Drawing, Frame, Point } from "pool-sim" */

import { Group, Mesh, MeshBasicMaterial, MeshStandardMaterial, PlaneGeometry, SphereGeometry } from "three";

import { ballTexture, shadeTexture } from "./paint.js";

const POSE_COLUMNS = 7;

export class Balls extends Group {
  #balls;

  /** @param {Drawing} drawing */
  constructor(drawing) {
    super();
    const shading = new MeshBasicMaterial({ map: shadeTexture(), transparent: true, depthWrite: false });
    this.#balls = drawing.looks.map((look, index) => {
      // Each is racked a different way up.
      const shape = new SphereGeometry(look.radius, 40, 24).rotateX(2.4 * index).rotateZ(1.7 * index);
      const ball = new Mesh(shape, new MeshStandardMaterial({ map: ballTexture(look), roughness: 0.08 }));
      const shade = new Mesh(new PlaneGeometry(3 * look.radius, 3 * look.radius), shading);
      ball.castShadow = true;
      this.add(ball, shade);
      return { ball, shade, radius: look.radius };
    });
  }

  /** @param {Frame} frame */
  show({ poses, shown }) {
    this.#balls.forEach(({ ball, shade, radius }, index) => {
      ball.position.fromArray(poses, POSE_COLUMNS * index);
      ball.quaternion.fromArray(poses, POSE_COLUMNS * index + 3);
      ball.visible = shown[index] === 1;
      shade.position.copy(ball.position).setZ(0.0004);
      shade.visible = ball.visible && Math.abs(ball.position.z - radius) < radius / 8;
    });
  }

  /**
   * Shows a ball where a player holds it, if anywhere, and gives its position.
   * @param {number} index
   * @param {Point} [place]
   */
  hold(index, place) {
    const { ball, shade } = this.#balls[index];
    if (place) for (const { position } of [ball, shade]) position.setX(place[0]).setY(place[1]);
    return ball.position;
  }

  /** @param {number} index */
  positionOf(index) {
    return this.#balls[index]?.ball.position ?? null;
  }
}
