"""Compares what each role gets with what the rules say."""

from collections import defaultdict
from functools import partial

from tests.access.asking import ask
from tests.access.world import ROLES

SIGN_IN_PAGES = {"people:login", "people:join"}
NO_SUCH_ID = 999_999_999
# Who each neighbour would be, in our class.
COUNTERPARTS = {
    "other_class_child": "child",
    "colleague": "teacher",
    "other_school_teacher": "teacher",
    "other_school_administrator": "administrator",
}


def unmatched(routes, rules):
    named = {route.name for route in routes}
    ruled = {rule.route for rule in rules if rule.asked == set(ROLES)}
    yield from (f"{name}: has no rule" for name in sorted(named - ruled))
    yield from (f"{name}: has a rule but is no route" for name in sorted(ruled - named))


def walk(world, routes, rules):
    by_name, found = {route.name: route for route in routes}, defaultdict(list)
    for rule in rules:
        if route := by_name.get(rule.route):
            for method in ["GET"] if route.protocol == "websocket" else ["GET", "POST"]:
                for role, fault in _as_everyone(world, route, rule, method):
                    found[f"{route.name} {method}: {fault}"].append(role)
                for role, fault in _with_mixed_ids(world, route, rule, method):
                    found[f"{route.name} {method} {fault}"].append(role)
    return [f"{fault}: {', '.join(roles)}" for fault, roles in found.items()]


def _as_everyone(world, route, rule, method):
    values, allowed = _values(world.ours, route, rule), rule.allowed[method]
    for role in (each for each in ROLES if each in rule.asked):
        answer = ask(world.clients[role], route, method, values, world.forms.get(route.name))
        if role == "anonymous" and allowed is None and answer.status == 405 and not answer.changed:
            return  # turned away before anyone is asked who they are
        if allowed and role in allowed:
            if not _is_served(answer, rule, method):
                yield role, f"should be allowed, but got {answer}"
            faults = [] if rule.tells_holder else _told(answer, world.kept_from(role))
        else:
            if not (_is_refusal(answer, rule) or (allowed is None and answer.status == 405)):
                yield role, f"should be refused, but got {answer}"
            faults = [*_told(answer, world.names_but_own(role)), *_changed(answer)]
        yield from ((role, fault) for fault in faults)


def _with_mixed_ids(world, route, rule, method):
    """A neighbour's own class or session, followed by one of our children, rounds or links."""
    ids = [name for name in route.parameters if name.endswith("_id")]
    if len(ids) < 2 or not rule.allowed[method]:
        return
    if_unknown = {}  # by count: where ids that don't exist lead
    for role, group in world.neighbours.items():
        if COUNTERPARTS[role] not in rule.allowed[method]:
            continue  # refused even with every id their own
        ours, theirs = _values(world.ours, route, rule), _values(group, route, rule)
        ask_with = partial(
            ask, world.clients[role], route, method, form=world.forms.get(route.name)
        )
        for count in range(1, len(ids)):
            values = ours | {name: theirs[name] for name in ids[:count]}
            answer = ask_with(values)
            faults = [*_told(answer, world.kept_from(role)), *_changed(answer)]
            # That nothing changed isn't enough, since an empty form seldom changes anything.
            if not _is_refusal(answer, rule):
                if count not in if_unknown:
                    unknown = values | dict.fromkeys(ids[count:], NO_SUCH_ID)
                    if_unknown[count] = ask_with(unknown).leads_to
                if not answer.leads_to or answer.leads_to != if_unknown[count]:
                    faults.append(f"should be refused, but got {answer}")
            yield from ((role, f"with their own {ids[count - 1]}: {each}") for each in faults)


def _values(group, route, rule):
    return {name: group.value(rule.objects.get(name, name)) for name in route.parameters}


def _is_refusal(answer, rule):
    return (
        answer.status in (401, 403, 404)
        or answer.leads_to in SIGN_IN_PAGES
        or (rule.refuses_with and rule.refuses_with in (answer.leads_to, str(answer.status)))
    )


def _is_served(answer, rule, method):
    if not answer.leads_to:
        return answer.status in (200, 204)
    is_public = rule.allowed[method] == set(ROLES)
    return (method == "POST" or rule.redirects) and (is_public or not _is_refusal(answer, rule))


def _told(answer, secrets):
    told = sorted(secret for secret in secrets if secret in answer.text)
    return [f"was told {told}"] if told else []


def _changed(answer):
    return [f"changed {sorted(answer.changed)}"] if answer.changed else []
