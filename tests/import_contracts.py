"""An import-linter contract that lists what a package may import. The built-in ones only forbid."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    package = fields.StringField()
    also = fields.SetField(subfield=fields.StringField(), required=False)

    def check(self, graph, verbose):
        own = {self.package} | graph.find_descendants(self.package)
        allowed = own | sys.stdlib_module_names | (self.also or set())
        strays = [
            f"{module} -> {imported}"
            for module in sorted(own)
            for imported in sorted(graph.find_modules_directly_imported_by(module) - allowed)
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for stray in check.metadata["strays"]:
            output.print_error(stray)
