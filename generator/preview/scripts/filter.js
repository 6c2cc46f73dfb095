// Which cards the words in the filter ask for.

// A field's name counts only before a colon, or "art" would match every card that has art.
export function matches(game, deck, card, word) {
  const fields = Object.entries(card.fields);
  const texts = [game.id, game.title, deck.id, card.name, ...fields.map(([, value]) => value)];
  if (texts.some((text) => text.toLowerCase().includes(word))) return true;
  const [wanted, ...rest] = word.split(":");
  const sought = rest.join(":");
  const isNumber = /^[+-]?\d+$/.test(sought); // cost:1 is not cost:12
  return rest.length > 0 && fields.some(([name, value]) => {
    const text = value.toLowerCase();
    const found = isNumber ? text.split(/[\s,[\]{}]+/).includes(sought) : text.includes(sought);
    return found && name.toLowerCase() === wanted;
  });
}
