"""Each cell's instructions, scope and order, which no run can see."""

import pytest
from expected import EXPECTED, expected_writes
from nvidia import lowerings, spellings

from generator.model import scalars_of

WORD = 4


def hardware_scope(scope, sm):
    cluster = "cluster" if sm >= 90 else "gpu"
    return {"thread": "cta", "block": "cta", "cluster": cluster, "device": "gpu", "system": "sys"}[scope]


def only_for(space, row, sm, returns):
    """The spellings that a row has in that space, and not in global memory."""
    claims = lowerings(row, sm)
    in_global, other = claims["global", returns], claims.get((space, returns), claims["global", returns])
    return spellings(other.instructions + other.fallbacks) - spellings(
        in_global.instructions + in_global.fallbacks
    )


def only_for_shared(row, sm, returns):
    """From sm_100, nvcc leaves dead global forms of these in a generic pointer's branch for shared."""
    return only_for("shared", row, sm, returns) if sm >= 100 else set()


def assert_for_each_cell(compiled, faults_of):
    cells_by_row, _ = compiled
    faults = [
        f"{row.type.name} {'' if cell.returns else 'store_'}{row.operation.name}"
        f"<{cell.scope}, {cell.order}>: {fault}"
        for row, cells in cells_by_row.items()
        for cell in cells
        for fault in faults_of(row, cell)
    ]
    if faults:
        pytest.fail(f"{len(faults)} faults, such as:\n" + "\n".join(faults[:: 1 + len(faults) // 20]))


def test_every_supported_cell_is_compiled(compiled, sm):
    cells_by_row, complete = compiled
    for row, cells in cells_by_row.items():
        wanted = {
            (scope, order, returns)
            for scope, order in row.points
            for (_, returns), lowering in lowerings(row, sm).items()
            if lowering.kind != "unsupported" and (returns or order in ("relaxed", "release", "seq_cst"))
        }
        found = {(cell.scope, cell.order, cell.returns) for cell in cells}
        least = wanted if complete else {cell for cell in wanted if cell[:2] == ("device", "relaxed")}
        assert least <= found <= wanted, f"{row.type.name} {row.operation.name}"
    assert {(cell.scope, cell.order) for cells in cells_by_row.values() for cell in cells} == {
        point for row in cells_by_row for point in row.points
    }


def test_scope(compiled, sm):
    def faults_of(row, cell):
        asked = hardware_scope(cell.scope, sm)
        widened = "sys" if asked == "sys" else "gpu"
        narrow = scalars_of(row.type)[0].size < WORD
        writes = [access for access in cell.accesses if access.writes and access.space != "shared"]
        for access in cell.accesses:
            allowed = {asked}
            if access in writes and access.size > row.type.size:
                allowed = {widened}
            elif narrow and access.opcode != "fence" and access.size == WORD:
                allowed.add(widened)
            elif access.spelling == "ld.b16" and any(write.spelling == "cas.b16" for write in writes):
                allowed.add("cta")  # only a guess, which the swap then checks
            if access.scope not in allowed:
                yield f"{access} should be {' or '.join(allowed)}"
        # Whole words cannot tile such an object, so one of them covers a neighbour.
        if writes and all(row.type.size % access.size and access.scope != widened for access in writes):
            yield f"no write is {widened}"

    assert_for_each_cell(compiled, faults_of)


def test_order(compiled):
    def allowed_orders(row, cell, access):
        if access.opcode == "ld" and row.operation.name != "load":
            return {"relaxed"}
        if cell.order != "seq_cst":
            return {cell.order}
        # After the fence. A lane that acts for others, in a called function, must release as well.
        read = {"acquire"} if access in cell.inline else {"acquire", "acq_rel"}
        return {"relaxed"} if access.opcode in ("red", "st") else read

    def faults_of(row, cell):
        for access in cell.accesses:
            if access.opcode != "fence" and access.order not in allowed_orders(row, cell, access):
                yield f"{access} has the wrong order"

    assert_for_each_cell(compiled, faults_of)


def test_seq_cst_starts_with_a_fence_and_no_other_order_has_one(compiled):
    def faults_of(_, cell):
        fences = {access.order for access in cell.accesses if access.opcode in ("fence", "membar")}
        if fences != ({"sc"} if cell.order == "seq_cst" else set()):
            yield f"has the fences {fences}"
        if cell.order == "seq_cst":
            yield from (f"{access} can come before the fence" for access in cell.unfenced)

    assert_for_each_cell(compiled, faults_of)


def test_instructions_are_those_that_the_lowering_names(compiled, sm):
    def faults_of(row, cell):
        claims = {
            space: found for (space, returns), found in lowerings(row, sm).items() if returns == cell.returns
        }
        named = spellings(each for claim in claims.values() for each in claim.instructions + claim.fallbacks)
        found = {access.spelling for access in cell.accesses if access.opcode != "fence"}
        yield from (f"{spelling} is not in its lowering" for spelling in found - named)
        if cell.returns or cell.order != "relaxed":  # a relaxed store_OP may do without a probing write
            for space in ("global", "shared"):
                present = {access.spelling for access in cell.accesses if access.space == space}
                yield from (
                    f"has no {space} {each}" for each in spellings(claims[space].instructions) - present
                )

    assert_for_each_cell(compiled, faults_of)


def test_a_native_cell_is_one_instruction_and_its_store_form_is_red(compiled, sm):
    def faults_of(row, cell):
        claim = lowerings(row, sm)["global", cell.returns]
        if claim.kind != "native":
            return
        opcode = {"load": "ld", "store": "st"}.get(row.operation.name, "atom" if cell.returns else "red")
        dead = only_for_shared(row, sm, cell.returns)
        found = {
            (a.opcode, a.spelling) for a in cell.inline if a.space == "global" and a.spelling not in dead
        }
        if found != {(opcode, claim.instructions[0].spelling)}:
            yield f"has {found}"

    assert_for_each_cell(compiled, faults_of)


def test_against_the_hand_written_table(compiled, sm):
    cells_by_row, _ = compiled
    rows = {(row.type.name, row.operation.name): row for row in cells_by_row}
    for name in EXPECTED:
        # The function for another block's memory is out of line, so it has a form for every space.
        dead = only_for_shared(rows[name], sm, returns=True) | only_for(
            "cluster", rows[name], sm, returns=True
        )
        found = [
            {access.spelling for access in cell.accesses if access.writes and access.space == "global"} - dead
            for cell in cells_by_row[rows[name]]
            if cell.returns
        ]
        assert all(writes == expected_writes(*name, sm) for writes in found), (name, found)
        assert bool(found) == bool(expected_writes(*name, sm)), name
