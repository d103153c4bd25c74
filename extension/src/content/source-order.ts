// A framework moves and inserts nodes relative to their siblings, on the assumption that those are in the order that it
// rendered. This module replays the site's mutations on a copy of that order, so that it can be restored at any time.

interface TrackedParent {
  /** The children, in the order that they would have without the extension. */
  children: Node[];
  /** The children that the extension moved or the site inserted. The others are still in their relative order. */
  displaced: Set<Node>;
}

export class SourceOrder {
  readonly #parents = new Map<Node, TrackedParent>();
  readonly #observer = new MutationObserver((records) => this.#replay(records));

  /** `onResort` is called in a microtask with the children whose position the site has changed. */
  constructor(private readonly onResort: (nodes: ReadonlySet<Node>) => void) {}

  /** Runs `move`, which may permute `nodes` among their siblings. */
  track(nodes: readonly Node[], move: () => void): void {
    this.#replay(this.#observer.takeRecords());
    for (const node of nodes) {
      const parent = node.parentNode;
      if (!parent) continue;
      const tracked = this.#parents.get(parent) ?? { children: [...parent.childNodes], displaced: new Set() };
      if (!this.#parents.has(parent)) this.#observer.observe(parent, { childList: true });
      this.#parents.set(parent, tracked);
      tracked.displaced.add(node);
    }
    move();
    this.#observer.takeRecords();
  }

  /** Puts the children of every tracked parent into the site's order, and stops tracking. */
  restore(): void {
    this.#replay(this.#observer.takeRecords());
    this.#observer.disconnect();
    for (const [parent, { children, displaced }] of this.#parents) {
      let next: Node | null = null;
      for (const node of children.toReversed().filter(({ parentNode }) => parentNode === parent)) {
        if (displaced.has(node) && node.nextSibling !== next) parent.insertBefore(node, next);
        next = node;
      }
    }
    this.#parents.clear();
  }

  #replay(records: MutationRecord[]): void {
    const removed = new Set<Node>();
    const moved = new Set<Node>();
    for (const { target, addedNodes, removedNodes, nextSibling } of records) {
      const tracked = this.#parents.get(target);
      if (!tracked) continue;
      const { children, displaced } = tracked;
      // `replaceChild` inserts at the removed node, and `insertBefore` at the next sibling.
      const reference = removedNodes[0] ?? nextSibling;
      const index = reference ? children.indexOf(reference) : -1;
      const added = [...addedNodes];
      const gone = new Set<Node>(removedNodes);
      const splitIndex = index < 0 ? children.length : index;
      const keep = (nodes: Node[]) => nodes.filter((node) => !gone.has(node));
      tracked.children = [...keep(children.slice(0, splitIndex)), ...added, ...keep(children.slice(splitIndex))];
      for (const node of gone) {
        removed.add(node);
        displaced.delete(node);
      }
      for (const node of added) {
        displaced.add(node);
        if (removed.has(node)) moved.add(node);
      }
    }
    if (moved.size > 0) queueMicrotask(() => this.onResort(moved));
  }
}
