// Undo and redo. A text area's own history is lost as soon as a script sets its text.

const MAX_STEPS = 500;

export class Timeline {
  past = [];
  future = [];
  #burst = null;

  constructor(present) {
    this.present = present;
  }

  /** Successive steps that name the same `burst`, such as the moves of one slider, are undone together. */
  push(next, burst = null) {
    if (!burst || burst !== this.#burst) this.past = [...this.past.slice(1 - MAX_STEPS), this.present];
    this.#burst = burst;
    this.present = next;
    this.future = [];
  }

  endBurst() {
    this.#burst = null;
  }

  undo() {
    this.#move(this.past, this.future);
  }

  redo() {
    this.#move(this.future, this.past);
  }

  #move(from, to) {
    if (!from.length) return;
    to.push(this.present);
    this.present = from.pop();
    this.endBurst();
  }
}
