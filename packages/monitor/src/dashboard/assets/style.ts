const THEME = `
:root { color-scheme: light dark; --page: #f6f6f3; --card: #fff; --line: #e4e4df; --text: #1c2024; --muted: #646a71;
  --link: #1c6485; --good: #1b7a4b; --warn: #9a5b00; --bad: #c22f2f; --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace }
@media (prefers-color-scheme: dark) {
  :root { --page: #111417; --card: #1a1e22; --line: #2c3237; --text: #e8eaec; --muted: #9aa2aa;
    --link: #79bfde; --good: #55c58c; --warn: #e9b04c; --bad: #f58080 }
}
.healthy { --tone: var(--good) } .warning { --tone: var(--warn) } .failing { --tone: var(--bad) } .pending { --tone: var(--muted) }
`;

const BASE = `
* { box-sizing: border-box; margin: 0 }
body { background: var(--page); color: var(--text); font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
  font: 14px/1.5 system-ui, -apple-system, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif }
h1 { font-size: 26px; line-height: 1.25; font-weight: 650; letter-spacing: -.015em }
h2 { font-size: 16px; font-weight: 650 }
h3 { font-size: 14px; font-weight: 600 }
a { color: var(--link); text-decoration: none; unicode-bidi: isolate }
a:hover, dd a, p a { text-decoration: underline; text-underline-offset: 3px; text-decoration-thickness: 1px }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px }
small, dt, footer, summary, .hint, .zero, section > header p { color: var(--muted); font-size: 13px; font-weight: 400 }
code, pre { font: 12.5px/1.6 var(--mono); unicode-bidi: isolate }
pre { margin-top: 6px; padding: 10px 12px; max-height: 320px; overflow: auto; white-space: pre-wrap; border-radius: 8px; background: var(--page) }
summary { cursor: pointer; width: fit-content }
b.warning { color: var(--tone) }
button, .button, input { padding: 7px 14px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); color: inherit; font: inherit }
button, .button { display: inline-block; font-weight: 550; cursor: pointer; white-space: nowrap }
button:hover, .button:hover { border-color: var(--muted); text-decoration: none }
button.danger { border-color: var(--bad); background: var(--bad); color: var(--card) }
form, .buttons { display: flex; gap: 8px }
.buttons { flex-wrap: wrap; align-items: center } .buttons:empty { display: none }
input { flex: 1; min-width: 0; max-width: 420px }
progress { width: 120px; height: 14px; vertical-align: middle; accent-color: var(--link) }
`;

const FRAME = `
.top, main { max-width: 1120px; margin: auto; padding: 16px 24px }
.top { display: flex; gap: 16px; align-items: baseline }
.top > * { white-space: nowrap } .top > b { font-size: 17px; letter-spacing: -.02em }
.top nav { flex: 1; overflow: hidden; text-overflow: ellipsis }
.top a { color: var(--muted) } .top nav a + a::before { content: "/"; display: inline-block; margin: 0 8px; opacity: .5 }
main, .lists { display: flex; flex-direction: column; gap: 16px } main { padding-top: 4px }
section { display: flex; flex-direction: column; gap: 10px; margin-top: 10px; min-width: 0 }
section > header { display: flex; flex-wrap: wrap; gap: 0 12px; align-items: baseline }
footer { padding: 8px 0 16px }
.card { border: 1px solid var(--line); border-radius: 12px; background: var(--card) }
.scroll { overflow-x: auto }
.nothing { padding: 40px 20px; text-align: center; color: var(--muted) }
.prompt { display: grid; gap: 14px; max-width: 640px; margin: 32px auto; padding: 28px } .prompt h1 { font-size: 21px }
.banner { position: fixed; z-index: 1; inset: auto 16px 20px; width: fit-content; margin: auto; padding: 10px 18px; border-radius: 10px;
  background: var(--tone, var(--text)); color: var(--card); font-weight: 550 }
#offline { inset: 12px 16px auto }
`;

const HEALTH = `
.icon { flex: none; width: 1em; height: 1em }
.outline { fill: var(--tone) }
.sign { fill: none; stroke: var(--card); stroke-width: 1.7; stroke-linecap: round; stroke-linejoin: round }
.badge { display: inline-flex; gap: 5px; align-items: center; color: var(--tone); font-size: 13px; font-weight: 550; white-space: nowrap }
.verdict { display: grid; gap: 16px; padding: 26px 28px; border-radius: 16px;
  border: 1px solid color-mix(in srgb, var(--tone) 25%, var(--card)); background: color-mix(in srgb, var(--tone) 7%, var(--card)) }
.verdict h1 { display: flex; gap: 12px; align-items: center }
.verdict > :not(h1) { margin-left: 38px } .verdict .buttons { gap: 6px 20px }
.verdict dl { display: grid; grid-template-columns: 1fr 1fr; gap: 12px 32px }
.verdict dt { display: flex; gap: 10px; color: var(--text); font-size: 15px; font-weight: 650 } .verdict dt .badge { font-size: 15px }
.verdict dd, .verdict > p { color: var(--muted) }
.trouble { display: flex; gap: 12px; padding: 14px 18px } .trouble > .icon { margin-top: 2px; font-size: 16px }
.trouble p a { white-space: nowrap } .trouble > div { display: grid; flex: 1; gap: 4px; min-width: 0 } .trouble .buttons { margin-top: 4px }
h3 small { margin-left: 6px }
`;

const LISTS = `
table { width: 100%; border-collapse: collapse }
th { color: var(--muted); font-size: 12.5px; font-weight: 500; text-align: left }
.list th, .list td { padding: 10px } .list tr > :first-child { padding-left: 18px } .list tr > :last-child { padding-right: 18px }
.list th, .list time, .list small, .list .figure { white-space: nowrap }
.list td { overflow-wrap: break-word } .list .lead, .list a, .list .note td { overflow-wrap: anywhere }
.list tbody { border-top: 1px solid var(--line) }
.list small, .facts small { display: block; font-size: 12px }
.list .lead { min-width: 170px } .lead a { display: block; color: var(--text); font-weight: 600 }
.list .figure { text-align: right } .list .figure + :not(.figure) { padding-left: 36px } .list .note td { padding-top: 0 }
.items { padding: 0; list-style: none } .items li { padding: 12px 18px } .items li + li { border-top: 1px solid var(--line) }
.heading { display: flex; flex-wrap: wrap; gap: 8px 14px; align-items: center } .heading .buttons { margin-left: auto }
.definition, .definition dl { display: flex; flex-wrap: wrap; gap: 6px 32px; align-items: end } .definition dl { align-items: start } .definition dl:not(:has(div)) { display: none }
.row { display: flex; flex-wrap: wrap; gap: 6px 12px; justify-content: space-between; align-items: center } .row > :first-child { flex: 1 1 150px }
.items button { padding: 4px 10px; font-size: 13px } .items h3 small { display: inline-block; margin: 0 } .items h3 a { margin-right: 4px }
.tools form { flex: 1 1 260px }
.reasons a { display: flex; gap: 16px; justify-content: space-between; padding: 8px 18px; color: inherit } .reasons b { flex: none }
.reasons a + a { border-top: 1px solid var(--line) } .reasons .reason { padding-left: 36px } .reasons [aria-current=true] { color: var(--link); font-weight: 600 }
.group > header { padding: 12px 18px; border-bottom: 1px solid var(--line) } .group .items li { padding-block: 8px } .group .why { font-weight: 650 }
.said { margin-top: 2px; padding-left: 10px; border-left: 3px solid var(--line); color: var(--muted) }
.standing { display: grid; gap: 8px; padding: 16px 18px } .delivery { display: flex; flex-wrap: wrap; gap: 2px 12px; align-items: center; margin: 2px 0 }
.facts { display: grid; grid-template-columns: repeat(4, 1fr); gap: 16px; padding: 16px 18px } .facts dd { font-size: 19px; font-weight: 600 }
.facts.plan { grid-template-columns: repeat(auto-fit, minmax(90px, 1fr)) }
.tabs { display: flex; flex-wrap: wrap; gap: 0 24px; margin-top: 6px; border-bottom: 1px solid var(--line) }
.tabs a { margin-bottom: -1px; padding: 8px 0; color: var(--muted); font-weight: 550; text-decoration: none }
.tabs [aria-current=true] { border-bottom: 2px solid var(--text); color: var(--text) }
.record { display: grid; grid-template-columns: 1fr 1fr; gap: 16px; align-items: start }
.fields { table-layout: fixed } .fields th { width: 34% } .fields th, .fields td { padding: 4px 12px 4px 0; vertical-align: baseline }
.fields td { white-space: pre-wrap; unicode-bidi: isolate } .fields .fields + .fields { border-top: 1px solid var(--line) }
.fields tr:has(.fields), .fields tr:has(.fields) > * { display: block; width: auto } .fields tbody:has(.fields) { display: block } .fields tbody:has(.fields) > tr:not(:has(.fields)) { display: table; width: 100%; table-layout: fixed } .fields td:has(.fields) { padding: 0 0 0 12px; border-left: 2px solid var(--line) }
 .card:has(> .fields) { padding: 10px 18px }
del { color: var(--muted) } ins { font-weight: 600; text-decoration: none } del, ins { unicode-bidi: isolate }
`;

const PICTURES = `
.strip { vertical-align: middle } .strip rect { fill: var(--tone) } .strip .healthy rect { opacity: .6 }
.slots { stroke: var(--line); stroke-dasharray: 5 3 }
.strip g path, .chart g path { stroke: var(--tone); stroke-width: 1.4; stroke-linecap: round }
.charts { display: grid; grid-template-columns: repeat(3, 1fr); gap: 16px }
.chart { padding: 14px 18px } .chart svg { display: block; width: 100% }
.chart figcaption { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline }
.chart figcaption span { width: 100%; color: var(--muted); font-size: 13px } .chart b { font-size: 19px; font-weight: 600 }
.bar { fill: var(--tone) } .healthy .bar { fill: var(--link); opacity: .45 } .healthy.full .bar { opacity: 1 } .target { fill: transparent }
.chart text { fill: var(--muted); font-size: 11px } .chart .reading { display: none; fill: var(--text); font-weight: 600 } .chart g { outline: none; cursor: pointer }
.chart g:hover .reading, .chart svg:not(:has(g:hover)) g:focus .reading { display: block } .chart g:is(:hover, :focus) .target { fill: var(--line) }
.rule { stroke: var(--line) }
.graph { display: flex; flex-wrap: wrap; gap: 20px 46px; padding: 20px 18px } .graph svg { max-width: 100%; height: auto }
.graph-lines { display: none } .graph-lines .icon { vertical-align: -2px }
.node rect { fill: color-mix(in srgb, var(--tone) 7%, var(--card)); stroke: color-mix(in srgb, var(--tone) 45%, var(--card)) }
.node:hover { text-decoration: none } .node:hover rect, .node.failing rect { stroke: var(--tone) } .node.pending rect { stroke-dasharray: 4 3 }
.node text { fill: var(--text); font-size: 13px; font-weight: 600 } .node .aside { fill: var(--muted); font-size: 12px; font-weight: 400 }
.edge { fill: none; stroke: var(--tone, var(--muted)); stroke-width: 1.3; stroke-linejoin: round }
`;

const PHONE = `
@media (max-width: 760px) {
  .top, main { padding-inline: 14px } h1 { font-size: 21px } input { font-size: 16px }
  .verdict { padding: 18px } .verdict > :not(h1) { margin-left: 0 }
  .verdict dl, .charts, .record { grid-template-columns: 1fr } .facts { grid-template-columns: 1fr 1fr } .facts dd { font-size: 16px }
  .graph { display: none } .graph-lines { display: block } .tabs { column-gap: 16px } .prompt { margin: 0; padding: 18px }
  .list small, .list .figure { white-space: normal }
  .list, .list tbody { display: block } .list thead { display: none } .list thead + tbody { border: 0 }
  .list tr { display: grid; grid-template-columns: 1fr 1fr; gap: 8px 12px; padding: 12px 16px } .list .note { padding-top: 0 }
  .list tbody tr > td:nth-child(n):nth-child(n) { padding: 0; text-align: left }
  .list .lead, .list .note td { grid-column: 1 / -1 } .list .lead { display: flex; gap: 12px; justify-content: space-between; font-weight: 600 }
  .list td[data-label]:not(.lead, :empty)::before { content: attr(data-label); display: block; color: var(--muted); font-size: 12px }
  .list td:has(> .zero, > .strip), .list td:empty { display: none }
}
`;

export const STYLE = [THEME, BASE, FRAME, HEALTH, LISTS, PICTURES, PHONE].join('');
