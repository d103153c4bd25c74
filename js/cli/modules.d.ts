/** The build reads a style sheet as text. */
declare module "*/report.css" {
  const text: string;
  export default text;
}

declare module "html-encoding-sniffer" {
  export default function sniffEncoding(bytes: Uint8Array, options: { xml: boolean; defaultEncoding: string }): string;
}
