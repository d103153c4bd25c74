// Two ways to override the styles of a site's elements, both of which can be undone exactly.

export type Declarations = Record<string, string>;

/**
 * Applies styles as finished animations. They change no attribute, so a framework's next render neither sees nor
 * removes them. Keys are camel-case property names.
 */
export class AnimatedStyles {
  readonly #applied = new Map<Element, { declarations: Declarations; animation: Animation }>();

  /** Applies `styles`, and removes the styles of all other elements. */
  update(styles: ReadonlyMap<Element, Declarations>): void {
    for (const [element, { declarations, animation }] of this.#applied) {
      if (styles.get(element) === declarations) continue;
      animation.cancel();
      this.#applied.delete(element);
    }
    for (const [element, declarations] of styles) {
      if (this.#applied.has(element)) continue;
      const animation = element.animate([declarations, declarations], { fill: "forwards" });
      this.#applied.set(element, { declarations, animation });
    }
  }
}

interface InlineOverride {
  declarations: Declarations;
  /** The site's name, value and priority of each overridden property. */
  originals: [string, string, string][];
  attribute: string | null;
  cssText: string;
}

/** Applies styles as important inline declarations, which no style sheet overrides. Keys are CSS property names. */
export class InlineStyles {
  readonly #overrides = new Map<HTMLElement, InlineOverride>();

  get elements(): HTMLElement[] {
    return [...this.#overrides.keys()];
  }

  get(element: HTMLElement): Declarations | undefined {
    return this.#overrides.get(element)?.declarations;
  }

  set(element: HTMLElement, declarations: Declarations): void {
    if (this.get(element) === declarations) return;
    this.delete(element);
    const { style } = element;
    this.#overrides.set(element, {
      declarations,
      originals: Object.keys(declarations).map((name) => [
        name,
        style.getPropertyValue(name),
        style.getPropertyPriority(name),
      ]),
      attribute: element.getAttribute("style"),
      cssText: style.cssText,
    });
    for (const [name, value] of Object.entries(declarations)) style.setProperty(name, value, "important");
  }

  delete(element: HTMLElement): void {
    const override = this.#overrides.get(element);
    if (!override) return;
    this.#overrides.delete(element);
    for (const original of override.originals) element.style.setProperty(...original);
    // The browser has serialised the attribute anew. Its text is restored unless the site changed it meanwhile.
    if (element.style.cssText !== override.cssText || element.getAttribute("style") === override.attribute) return;
    if (override.attribute === null) element.removeAttribute("style");
    else element.setAttribute("style", override.attribute);
  }
}
