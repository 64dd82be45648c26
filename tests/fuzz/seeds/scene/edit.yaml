version: 1
entities:
  a: {drift: , paint: {gloss: 1}, children: {b: {paint: ..}}}
  c: {kit: {motor: a/drift, stops: [{at: b}]}}
#edit
version: 1
systems: {weather: }
entities:
  a: {drift: {priority: 2}, paint: b, children: {b: {paint: , pose: }}}
  c: {kit: {motor: a/drift, stops: []}}
