"""The edits that Finish makes: the facts for a game's cover, and its languages."""

from collections.abc import Callable
from typing import Any

from generator.editing import Change, Shared, add_language, fact_of, set_fact
from generator.studio.routing import PageRequest, question_about
from generator.studio.workspace import Studio


def change_fact(studio: Studio, call: PageRequest) -> dict[str, Any]:
    """Saves the `text` of one fact. If that is no longer what it `was`, answers with `theirs`."""
    game, name, text = call.text("game"), call.text("name"), call.text("text")

    def edit(change: Change) -> dict[str, Any]:
        if (now := fact_of(change, game, name)) != call.text("was", now):
            return {"theirs": now}
        set_fact(change, game, name, text, scope=call.scope)
        return {"saved": f"Changed the {name}", "text": fact_of(change, game, name)}

    return _save(studio, call, f"Change the {name}", edit)


def new_language(studio: Studio, call: PageRequest) -> dict[str, Any]:
    game, code, own = call.text("game"), call.text("code", ""), call.text("written_in", "")

    def edit(change: Change) -> dict[str, Any]:
        added = add_language(change, game, code, written_in=own, scope=call.scope)
        return {"saved": f"Added the language {added}", "code": added}

    return _save(studio, call, "Add a language", edit)


def _save(
    studio: Studio, call: PageRequest, label: str, edit: Callable[[Change], dict[str, Any]]
) -> dict[str, Any]:
    revision = studio.state()["revision"]
    try:
        with studio.editor.change(label, merge=call.text("merge", "")) as change:
            answer = edit(change)
    except Shared as shared:
        return question_about(shared)
    if change.rewrites:
        # The click that leaves a box may also start a job, which must not seem older than the edit.
        studio.wait_for_revision_after(revision)
    return answer
