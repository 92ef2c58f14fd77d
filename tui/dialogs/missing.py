"""The prompt for an entry that has gone missing."""

from store.sources.journal.journal import Lost
from store.words import some
from tui.base import ProjectApp
from tui.dialogs.prompt import Answer, Prompt
from tui.text.entries import lost_page


def ask_about(app: ProjectApp, lost: Lost) -> None:
    everything = app.snapshot.lost

    def answered(key: str | None) -> None:
        if key == "x":
            app.perform(lambda: app.project.doctor.accept_loss([lost]))
        elif key:
            app.perform(
                lambda: app.project.doctor.restore(everything if key == "a" else [lost]),
                lambda back: app.say(f"Restored {some([entry.id for _, entry in back])}."),
            )

    answers = [Answer("y", "Restore"), Answer("x", "Accept the deletion")]
    if len(everything) > 1:
        answers.append(Answer("a", f"Restore all {len(everything):,}"))
    prompt = Prompt(
        f"{lost.entry.id} has gone missing from {lost.problem}",
        lambda width: lost_page(lost, width),
        answers,
        "Bring it back?",
        later="Later",
        classes="warning",
    )
    app.push_screen(prompt, answered)
