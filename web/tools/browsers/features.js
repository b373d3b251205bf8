// Finds what a script or a stylesheet uses that the oldest browsers lack, according to MDN's data.
import data from "@mdn/browser-compat-data" with { type: "json" };
import { parse } from "acorn";
import { simple } from "acorn-walk";
import * as css from "css-tree";
import { OLDEST } from "./oldest.js";

/** The newest syntax that Vite leaves in for these browsers. */
const ECMASCRIPT = 2022;

const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^[dsl]v/, "viewport_percentage_units_dynamic"],
];

const globals = { ...data.api.Window, ...data.api, ...data.javascript.builtins };
const owners = { ...globals, navigator: data.api.Navigator, document: data.api.Document, crypto: data.api.Crypto };
const functions = { ...data.css.types.color, ...data.css.types.gradient, ...data.css.types };
const classes = [...Object.values(data.api), ...Object.values(data.javascript.builtins)];

function isTooNew(feature, prefix) {
  const support = feature?.__compat?.support;
  const has = ([browser, oldest]) =>
    [support[browser]]
      .flat()
      .filter((since) => !since.flags && !since.alternative_name && (!since.prefix || prefix?.(since.prefix)))
      .some((since) => Number.parseFloat(`${since.version_added}`.replace("≤", "")) <= oldest);
  return support !== undefined && !Object.entries(OLDEST).every(has);
}

/** With no types to go by, a method counts as too new only if it is so in every class that has one of its name. */
function isNewMethod(name) {
  const methods = classes.filter((each) => Object.hasOwn(each, name)).map((each) => each[name]);
  return methods.length > 0 && methods.every((method) => isTooNew(method));
}

export function tooNewInScript(text) {
  const found = new Set();
  simple(parse(text, { ecmaVersion: ECMASCRIPT, sourceType: "module" }), {
    Identifier({ name }) {
      // Shorter names are the minifier's own.
      if (name.length > 3 && isTooNew(globals[name])) found.add(name);
    },
    MemberExpression({ object, property, computed }) {
      const owner = !computed && owners[object.name];
      if (owner && isTooNew(owner[`${property.name}_static`] ?? owner[property.name]))
        found.add(`${object.name}.${property.name}`);
    },
    CallExpression({ callee }) {
      if (callee.property && !callee.computed && !owners[callee.object.name] && isNewMethod(callee.property.name))
        found.add(`.${callee.property.name}()`);
    },
  });
  return [...found];
}

export function tooNewInStyles(text) {
  const found = new Set();
  const check = (label, feature, prefix) => isTooNew(feature, prefix) && found.add(label);
  css.walk(css.parse(text, { parseCustomProperty: true }), function (node) {
    if (this.atrule?.name === "supports" && this.atrulePrelude) return;
    const { type, name, property, unit } = node;
    if (type === "Declaration") {
      const hasPrefixed = (prefix) => this.block.children.some((other) => other.property === prefix + property);
      check(property, data.css.properties[property], hasPrefixed);
    } else if (type === "Identifier" && this.declaration) {
      check(`${this.declaration.property}: ${name}`, data.css.properties[this.declaration.property]?.[name]);
    } else if (type === "Dimension") {
      check(unit, data.css.types.length[UNITS.find(([units]) => units.test(unit))?.[1] ?? unit]);
    } else if (type === "Function") check(`${name}()`, functions[name]);
    else if (type === "Atrule") check(`@${name}`, data.css["at-rules"][name]);
    else if (type === "Feature") check(`(${name})`, data.css["at-rules"].media[name]);
    else if (type.startsWith("Pseudo")) check(`:${name}`, data.css.selectors[name]);
  });
  return [...found];
}
