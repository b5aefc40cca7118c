import type { StrategyStatus } from '@sync/core';
import { html } from 'hono/html';
import { healthOf } from '../verdict.ts';
import type { Html, View } from '../view.ts';
import { shape } from './basics.ts';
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

function box({ words, link, now }: View, strategy: StrategyStatus, cell: Cell): Html {
  const { name, running, count, version } = strategy;
  const health = healthOf(strategy, now);
  const settled =
    health === 'healthy' && version > 0 ? words.strategy.recordCount(count) : words.health[health];
  return html`<a class="node ${health}" href="${link({ strategy: name })}" transform="translate(${left(cell)} ${top(cell)})">
    <title>${name}: ${words.health[health]}</title>
    <rect width="${BOX.width}" height="${BOX.height}" rx="9"/>
    <g transform="translate(13 18)">${shape(health)}</g>
    <text x="39" y="23">${fitted(name)}</text>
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
export function graph(view: View, strategies: StrategyStatus[]): Html {
  const islands = layOut(strategies).map(({ vertices, edges, columns, rows }) => {
    const end = { column: columns, row: rows };
    return html`<svg width="${left(end) - GAP.x + 1}" height="${top(end) - GAP.y + 1}">
      ${edges.map(({ from, cells }) => arrow(cells, from.health === 'failing'))}
      ${vertices.map(({ vertex, ...cell }) => box(view, vertex, cell))}
    </svg>`;
  });
  return html`<div class="card scroll graph">${islands}</div>`;
}
