import { loadCatalogue, open } from "penchant";
import { useProfile, useRanked, useRecommended } from "penchant/react";
import { reasonInWords } from "penchant/reasons";
import { useCallback, useMemo, useState } from "react";
import { createRoot } from "react-dom/client";
import catalogueUrl from "./catalogue.bin?url";
import { searchProducts } from "./search.js";

const ROW_COUNT = 4;
/** Adding to the cart counts as this many visits. */
const CART_WEIGHT = 2;

const catalogue = await loadCatalogue(catalogueUrl);
/** A profile that learns nothing gets what a new visitor gets: the best-sellers. */
const newVisitor = await open({ storage: "memory" });

function ProductList({ title, list, onAdd }) {
  return (
    <section aria-label={title} hidden={list.rows.length === 0}>
      <h2>{title}</h2>
      <ol ref={list.ref}>
        {list.rows.map(({ item, reasons }) => (
          <li key={item.id}>
            <strong>{item.title}</strong>
            <span>
              {item.id} · €{item.price}
            </span>
            <small>{reasons?.[0] && reasonInWords(reasons[0])}</small>
            <button type="button" disabled={item.stock === 0} onClick={() => onAdd(item)}>
              {item.stock > 0 ? "Add to cart" : "Sold out"}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Shop() {
  const [query, setQuery] = useState("");
  const [cart, setCart] = useState([]);
  const [inStockOnly, setInStockOnly] = useState(true);
  const profile = useProfile(open);
  const filter = useCallback((item) => !inStockOnly || item.stock > 0, [inStockOnly]);

  const { results, isExact } = useMemo(() => searchProducts(query), [query]);
  const available = useMemo(() => results.filter(filter), [results, filter]);
  const fixed = isExact && available[0] === results[0] ? [0] : [];
  const products = useRanked(profile, available, { query, ordered: query !== "", fixed, catalogue });

  const options = { limit: ROW_COUNT, filter };
  const bestSellers = useRecommended(newVisitor, catalogue, { ...options, learn: false });
  const together = useRecommended(cart.length > 0 ? profile : undefined, catalogue, { ...options, like: cart });
  const exclude = [...bestSellers.rows, ...together.rows].map(({ item }) => item);
  const forYou = useRecommended(profile, catalogue, { ...options, exclude });

  function addToCart(item) {
    setCart([...cart, item]);
    profile?.learn({ type: "visit", item, query, weight: CART_WEIGHT });
  }

  return (
    <>
      <header>
        <input
          type="search"
          aria-label="Search"
          placeholder="jacket, or J-10"
          onChange={(event) => setQuery(event.target.value)}
        />
        <label>
          <input type="checkbox" checked={inStockOnly} onChange={(event) => setInStockOnly(event.target.checked)} /> In
          stock only
        </label>
        <p role="status">In your cart: {cart.map((item) => item.title).join(", ") || "nothing yet"}</p>
      </header>
      {query === "" && (
        <>
          <ProductList title="Best-sellers" list={bestSellers} onAdd={addToCart} />
          <ProductList title="Bought together" list={together} onAdd={addToCart} />
          <ProductList title="For you" list={forYou} onAdd={addToCart} />
        </>
      )}
      <ProductList title="Products" list={products} onAdd={addToCart} />
    </>
  );
}

createRoot(document.querySelector("main")).render(<Shop />);
