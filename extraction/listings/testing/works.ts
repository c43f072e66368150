// Every person and work here is made up.
export const TITLES = [
  "Tides of the northern harbours",
  "Sparse grids for long coasts",
  "Soil carbon in dry grasslands",
  "Copper roofs in a wet winter",
  "Stone walls and their lichens",
];
export const AUTHORS = ["Anna Quill", "Thomas Marsh", "Laura Fenwick", "Peter Holloway", "Maria Tanabe"];
