/** The element's own texts. `{}` stands for a title. A site overrides these and the reasons with `data-` attributes. */
const DEFAULT_LABELS = {
  heading: "Read next",
  dismiss: "Not this",
  dismissed: "You will see less like “{}”.",
  undo: "Undo",
  forget: "Forget me",
  forgotten: "Forgotten.",
  failed: "That did not work.",
  note: "Chosen on your device.",
};

export const RELATED_HEADING = "Related pages";

export type LabelName = keyof typeof DEFAULT_LABELS;

export function getLabel(host: HTMLElement, name: LabelName, title = ""): string {
  return (host.dataset[name] ?? DEFAULT_LABELS[name]).replace("{}", () => title);
}
