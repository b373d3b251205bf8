// Runs bundle.py under Pyodide, since only that Python knows what it imports and can compile for itself.
import { loadPyodide } from "pyodide";

const python = await loadPyodide({
  env: { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" },
});
python.mountNodeFS("/project", `${import.meta.dirname}/../..`);
python.runPython(`
import sys
sys.path += ["/project/web/site", "/project/src", "/project/build/wheels"]
import exercise, imports
exercise.run()
imports.import_reachable("ktm")
imported = [file for module in list(sys.modules.values()) if (file := getattr(module, "__file__", None))]
import bundle
bundle.write_archives(imported)
`);
