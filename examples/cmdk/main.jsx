import { Command } from "cmdk";
import { open } from "penchant";
import { useProfile, useRanked } from "penchant/react";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const COMMANDS = [
  "New file",
  "Open settings",
  "Toggle dark mode",
  "Format document",
  "Toggle sidebar",
  "New window",
].map((title) => ({ id: title, title }));

function Palette() {
  const [query, setQuery] = useState("");
  const [lastCommand, setLastCommand] = useState("none");
  const matches = COMMANDS.filter(({ title }) => title.toLowerCase().includes(query.toLowerCase()));
  const { rows, ref } = useRanked(useProfile(open), matches, { query });

  // cmdk's own filter would sort the rows again.
  return (
    <Command label="Commands" shouldFilter={false}>
      <Command.Input value={query} onValueChange={setQuery} placeholder="Type a command" autoFocus />
      <Command.List ref={ref}>
        {rows.map(({ item }) => (
          <Command.Item key={item.id} data-id={item.id} onSelect={() => setLastCommand(item.title)}>
            {item.title}
          </Command.Item>
        ))}
      </Command.List>
      <p role="status">Last command: {lastCommand}</p>
    </Command>
  );
}

createRoot(document.querySelector("main")).render(<Palette />);
