// The --include and --exclude globs.
import { posix } from "node:path";

/** Removes leading and trailing slashes and a final "index.html", so that a page's file and URL have one form. */
const normalizePath = (path: string) => path.replace(/^\.?\/+|\/+$/g, "").replace(/(^|\/)index\.html?$/, "");

export class PathFilter {
  readonly #includes: string[];
  readonly #excludes: string[];
  readonly #matchedGlobs = new Set<string>();

  constructor(includes: string[] = [], excludes: string[] = []) {
    [this.#includes, this.#excludes] = [includes, excludes];
  }

  /** Returns the reason for leaving out the page with any of `paths`, or undefined if the globs select it. */
  getOmissionReason(...paths: string[]): string | undefined {
    const [isIncluded, isExcluded] = [this.#includes, this.#excludes].map(
      (globs) => globs.filter((glob) => this.#matches(glob, paths)).length > 0,
    );
    if (isExcluded) return "matched by --exclude";
    return isIncluded || this.#includes.length === 0 ? undefined : "not matched by --include";
  }

  /** Whether an --include is exactly the file `path`. */
  isIncludedByName(path: string): boolean {
    return this.#includes.some((glob) => glob.replace(/^\.?\//, "") === path);
  }

  /** One warning for each glob that has matched no path. */
  getWarnings(): string[] {
    const unmatched = [...this.#includes, ...this.#excludes].filter((glob) => !this.#matchedGlobs.has(glob));
    return unmatched.map(
      (glob) => `The glob ${glob} matches no page. Globs start at the top of the site, as in blog/**.`,
    );
  }

  /** A glob that matches a directory also matches everything under it. */
  #matches(glob: string, paths: string[]): boolean {
    const pattern = glob.replace(/^\.?\/+|\/+$/g, "");
    const isMatch = paths.some((path) => {
      const relative = path.replace(/^\/+/, "");
      return (
        posix.matchesGlob(relative, `${pattern}{,/**}`) || normalizePath(relative).replace(/\.html?$/, "") === pattern
      );
    });
    if (isMatch) this.#matchedGlobs.add(glob);
    return isMatch;
  }
}
