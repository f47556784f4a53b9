#pragma once

namespace balmer::study::report {

inline constexpr const char* style_sheet = R"(
@page { margin: 16mm 15mm }
* { box-sizing: border-box; -webkit-print-color-adjust: exact; print-color-adjust: exact }
html { background: #eceef1; color: #1c2430; overflow-wrap: break-word;
  font: 14px/1.5 "Helvetica Neue", Helvetica, Arial, sans-serif; font-variant-numeric: tabular-nums }
body { max-width: 900px; margin: 24px auto; padding: 48px 56px; background: #fff }
header { border-bottom: 2px solid; padding-bottom: 1em }
header p, .note, figcaption, footer, dt, th, small { color: #5a6573 }
header p { margin: 0 }
h1 { font-size: 2.1em; line-height: 1.2; margin: .15em 0 .25em }
h2 { font-size: 1.4em; margin: 2em 0 .5em; padding-bottom: .2em; border-bottom: 1px solid #c9cfd7 }
h3 { font-size: 1.05em; margin: 1.6em 0 .4em }
a { color: inherit; text-decoration-color: #b3bbc6 }
.note, figcaption, footer { font-size: .86em }
footer { margin-top: 3em; padding-top: .6em; border-top: 1px solid #c9cfd7 }
.banner { margin: 1.4em 0; padding: .7em 1em; border-left: 4px solid; font-weight: bold }
.mark { padding: .1em .55em; border-radius: 3px; font-size: .86em; font-weight: bold }
.pass { color: #14612f; background: #e3f4e8 }
.fail { color: #a11d1d; background: #fce8e6 }
.caution { color: #7a4b00; background: #fff4dc }
.table { overflow-x: auto; margin: .6em 0 }
table { width: 100%; border-collapse: collapse; font-size: .93em }
th, td { padding: .3em .55em; text-align: right; white-space: nowrap; border-bottom: 1px solid #e4e7ec }
th { border-color: #8b95a3; font-size: .9em; white-space: normal; vertical-align: bottom }
.text { text-align: left; white-space: normal }
.values td, .values th { padding: .2em .15em; text-align: center; font-size: .84em; border: 1px solid #fff }
.swatch { display: inline-block; width: 1.6em; height: .9em; margin-right: .6em; border: 1px solid #8b95a3 }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .15em 1.2em; margin: .6em 0; font-size: .93em }
dd { margin: 0 }
.tiles { display: flex; flex-wrap: wrap; gap: .6em; margin: 1em 0 }
.tiles div { flex: 1 1 7em; padding: .55em .8em; background: #f3f5f8 }
.tiles b { display: block; font-size: 1.35em; line-height: 1.3; white-space: nowrap }
.pair { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0 2em; align-items: start }
figure { margin: 1em 0 }
svg { display: block; width: 100%; font-size: 11px; fill: #1c2430; stroke-linejoin: round }
svg text { text-anchor: middle; dominant-baseline: central }
svg .start { text-anchor: start }
svg .end { text-anchor: end }
svg .faint { fill: #5a6573 }
svg .halo { stroke: #fff; stroke-width: 3px; paint-order: stroke; font-size: 10px; font-weight: bold }
svg path { fill: none; stroke: #5a6573; stroke-width: .8 }
svg .ring { stroke: #1c2430; stroke-width: .8 }
svg .rule { stroke: #e0e4ea }
svg .curve { stroke: #1c2430; stroke-width: 1.3 }
svg .wall { stroke: #1c2430; stroke-width: 2; stroke-linecap: square }
svg .glass { stroke: #2aa4e0; stroke-width: 3.5 }
svg .edge { stroke: #1c2430; stroke-width: 2.6; opacity: .55 }
svg .lamp { stroke: #fff; stroke-width: 1.2; fill: #fff; fill-opacity: .18 }
figure, tr, dl, .tiles, .pair, .keep { break-inside: avoid }
h2, h3, h2 + p { break-after: avoid }
@media screen and (max-width: 700px) {
  body { margin: 0; padding: 20px 16px }
  .pair { display: block }
}
@media print {
  html { background: none; font-size: 9.3pt }
  body { max-width: none; margin: 0; padding: 0 }
  .page { break-before: page }
  .page h2:first-child { margin-top: 0 }
  .table { overflow: visible }
  th, td { padding-block: .12em }
  .values td, .values th { padding-block: .05em }
  .pair figure { margin: .4em 0 }
  a { text-decoration: none }
}
)";

}  // namespace balmer::study::report
