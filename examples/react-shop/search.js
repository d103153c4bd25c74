import products from "./products.json";

/** The shop's own search. If the query is a product's id, that product is first and `isExact` is true. */
export function searchProducts(query) {
  const text = query.trim().toLowerCase();
  const hasId = (product) => product.id.toLowerCase() === text;
  const results = products
    .filter(({ id, title, tags }) => `${id} ${title} ${tags}`.toLowerCase().includes(text))
    .sort((a, b) => hasId(b) - hasId(a));
  return { results, isExact: results.some(hasId) };
}
