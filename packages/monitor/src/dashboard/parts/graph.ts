import { html } from 'hono/html';
import type { Judged } from '../verdict.ts';
import type { Html, View } from '../view.ts';
import { healthWord, icon, shape, strategyLinks } from './basics.ts';
import { type Cell, layOut } from './graph-layout.ts';

const BOX = { width: 204, height: 52 };
const GAP = { x: 48, y: 12 };
const LABEL_WIDTHS = 20;

const left = ({ column }: Cell) => column * (BOX.width + GAP.x) + 1;
const top = ({ row }: Cell) => row * (BOX.height + GAP.y) + 1;
const middle = (cell: Cell) => top(cell) + BOX.height / 2;

/** SVG text does not end in an ellipsis by itself. A Chinese character is as wide as two letters. */
function fitted(name: string): string {
  let [text, widths] = ['', 0];
  for (const character of name) {
    widths += character > '\u2e7f' ? 2 : 1;
    if (widths > LABEL_WIDTHS) return `${text}…`;
    text += character;
  }
  return text;
}

function box(view: View, strategy: Judged, cell: Cell): Html {
  const { words, link } = view;
  const { name, title, health, running, count, version } = strategy;
  const settled =
    health === 'healthy' && version > 0 ? words.strategy.recordCount(count) : healthWord(view, strategy);
  return html`<a class="node ${health}" href="${link({ strategy: name })}" transform="translate(${left(cell)} ${top(cell)})">
    <title>${title}: ${healthWord(view, strategy)}</title>
    <rect width="${BOX.width}" height="${BOX.height}" rx="9"/>
    <g transform="translate(13 18)">${shape(health)}</g>
    <text x="39" y="23">${fitted(title)}</text>
    <text x="39" y="39" class="aside">${running ? words.strategy.running : settled}</text>
  </a>`;
}

function arrow(cells: Cell[], blocked: boolean): Html {
  const path = cells.map((cell, index) => {
    const [x, y, before] = [left(cell), middle(cell), cells[index - 1]];
    if (!before) return `M${x + BOX.width} ${y}`;
    const bend = x - GAP.x / 2;
    const onward = index < cells.length - 1 ? `H${x + BOX.width}` : `H${x - 2}m-5-4l5 4-5 4`;
    return `C${bend} ${middle(before)} ${bend} ${y} ${x - 6} ${y}${onward}`;
  });
  return html`<path class="edge ${blocked && 'failing'}" d="${path.join('')}"/>`;
}

/** The dependency graph. Each group of connected strategies is a picture of its own, so that they wrap to the page. */
export function graph(view: View, strategies: Judged[]): Html {
  const islands = layOut(strategies).map(({ vertices, edges, columns, rows }) => {
    const end = { column: columns, row: rows };
    const [width, height] = [left(end) - GAP.x + 1, top(end) - GAP.y + 1];
    return html`<svg width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
      ${edges.map(({ from, cells }) => arrow(cells, from.stalled || from.heldUpBy.length > 0))}
      ${vertices.map(({ vertex, ...cell }) => box(view, vertex, cell))}
    </svg>`;
  });
  // A phone has no room for the picture, and gets the same in lines.
  const lines = strategies.map((strategy) => {
    const needed = strategies
      .filter(({ name }) => strategy.dependsOn.includes(name))
      .map((one) => strategyLinks(view, [one]));
    const from = needed.map((link, index) => html`${index > 0 && view.words.frame.comma}${link}`);
    return html`<li>${icon(strategy.health)} <b>${strategyLinks(view, [strategy])}</b>${needed.length > 0 && html` ← ${from}`}</li>`;
  });
  return html`<div class="card graph">${islands}</div><ul class="card items graph-lines">${lines}</ul>`;
}
