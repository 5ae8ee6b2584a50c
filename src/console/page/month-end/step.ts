import { later } from '../controls.js';
import { h, type Child, type Tone } from '../dom.js';

/** What a step has found. `good` ticks it off. */
export interface Finding {
  tone: Tone;
  content: Child;
}

/** An item of the checklist. */
export class Step {
  readonly element: HTMLElement;
  private readonly title: HTMLElement;
  private body: HTMLElement = h('div', '');

  constructor(
    title: string,
    private readonly look: (step: Step) => Promise<Finding>,
  ) {
    this.title = h('h2', { tabIndex: -1 }, title);
    this.element = h('li', 'card stack step', this.title, this.body);
    this.refresh();
  }

  refresh(look = this.look): void {
    const body = later(
      look(this).then(({ tone, content }) => {
        if (this.body === body) this.element.className = `card stack step ${tone}`;
        return content;
      }),
    );
    // The button that led here is about to go, and the keyboard should carry on from this step.
    if (this.body.contains(document.activeElement)) this.title.focus();
    this.element.className = 'card stack step';
    this.body.replaceWith(body);
    this.body = body;
  }
}
