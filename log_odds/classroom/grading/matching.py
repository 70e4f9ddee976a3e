"""Find who in a class list a file's sender is."""

from log_odds.classroom.grading.gradebook import Gradebook, Person
from log_odds.classroom.grading.senders import Sender, personal_words, words_of

SHORT_ID = 2  # So few digits may be a lesson's number, or a version's.
SURE_ID = 4  # Fewer may be a course's, as in CS101.


def matches(gradebook: Gradebook, sender: Sender) -> list[Person]:
    """Everybody whom the sender could be. An id decides, unless the name is somebody else's."""
    people = gradebook.people
    if gradebook.system and sender.system == gradebook.system:
        return [person for person in people if person.ids[0] == sender.id]
    words = personal_words(sender.name)
    all_words = words_of(sender.name)
    # Somebody may be called New, or Weeks.
    named = [p for p in people if _is_called(p, words) or _is_called(p, all_words)]
    if by_id := [person for person in people if _has_id(person, sender, person in named)]:
        mentioned = [p for p in people if p.name and {*words_of(p.name)} <= {*all_words}]
        others = list(dict.fromkeys([*named, *mentioned]))
        return [person for person in by_id if person in others] or by_id + others
    # A number that is not theirs may be a namesake's id.
    has_other_id = any(word.isdigit() and len(word) >= SURE_ID for word in words)
    has_other_id = has_other_id or (sender.system == "Gradescope" and sender.id.isdigit())
    return [person for person in named if not (has_other_id and person.ids)]


def _is_called(person: Person, words: list[str]) -> bool:
    """In either order, and run together or not: Canvas writes "Lee, Ann" as leeann."""
    theirs = words_of(person.name)
    letters = [word for word in words if not word.isdigit()]
    turns = {"".join(theirs[start:] + theirs[:start]) for start in range(len(theirs))}
    return "".join(letters) in turns or "".join(words) in turns


def _has_id(person: Person, sender: Sender, is_named: bool) -> bool:
    """An id that could be there by chance counts only if nothing else speaks against it."""
    words = words_of(sender.name)
    given = [words_of(text) for text in (sender.id, *sender.aliases)]
    for wanted in filter(None, map(words_of, person.ids)):
        is_short = len("".join(wanted)) <= SHORT_ID
        if sender.system:
            shares_a_word = not person.name or not {*words}.isdisjoint(words_of(person.name))
            if wanted in given and (is_named or shares_a_word or not is_short):
                return True
        elif any(words[at : at + len(wanted)] == wanted for at in range(len(words))):
            is_sure = any(word.isdigit() and len(word) >= SURE_ID for word in wanted)
            letters = {word for word in personal_words(sender.name) if not word.isdigit()}
            is_all_theirs = letters <= {*wanted, *words_of(person.name)}
            if is_sure or is_named or words == wanted or (is_all_theirs and not is_short):
                return True
    return False
