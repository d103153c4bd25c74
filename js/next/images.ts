// Decides which images are requested. Requesting exactly the displayed rows' images would reveal those rows to the
// server, so by default every visitor of a page requests the same set, and a row outside that set has no image.

/** Displays the image at `url` in `image`. Returns false, and requests nothing, if the policy forbids that URL. */
export type ImageLoader = (image: HTMLImageElement, url: string) => boolean;

/** The shared set holds the images of this many rows for each displayed row. */
export const SHARED_ROWS_PER_ROW = 3;

export const loadNoImage: ImageLoader = () => false;

export const loadAnyImage: ImageLoader = (image, url) => {
  Object.assign(image, { loading: "lazy", src: url });
  return true;
};

/** Requests all of `urls`, in order, once `host` is within one viewport of being visible. */
export function createSharedImageLoader(host: Element, urls: string[]): ImageLoader {
  // The loader references these elements, which keeps their images in the document's cache whatever the HTTP headers.
  const preloaded = new Map(urls.map((url) => [url, new Image()]));
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      for (const [url, image] of preloaded) image.src = url;
    },
    { rootMargin: "100%" },
  );
  observer.observe(host);

  return (image, url) => {
    const source = preloaded.get(url);
    if (!source) return false;
    // Setting `src` before the image is cached, or after it has failed, could send a second request.
    const display = () => Object.assign(image, { src: url });
    if (source.complete && source.naturalWidth > 0) display();
    else source.addEventListener("load", display);
    return true;
  };
}
