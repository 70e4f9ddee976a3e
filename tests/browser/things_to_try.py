"""Each thing to try, as its lesson words it: with a mouse or a finger, or by typing."""

import re

import pytest
from playwright.sync_api import expect

from tools.live_hand import Hand
from tools.live_lab import command


def says(hand, pattern):
    """The picture's alt text is its titles."""
    expect(hand.picture).to_have_attribute("alt", re.compile(pattern, re.DOTALL))


def slider(hand, name):
    label = hand.page.get_by_text(name, exact=True)
    return hand.cell.locator(".widget-hslider", has=label)


def reads(hand, name, pattern):
    expect(slider(hand, name).locator(".widget-readout")).to_have_text(re.compile(f"^{pattern}$"))


def slide(hand, settings):
    """Drag each slider's handle to a value or, for one with labels, at a notch's number."""
    for name, value in settings.items():
        track = slider(hand, name).locator(".noUi-target")
        low, high = track.evaluate("({noUiSlider: {options: {range}}}) => [range.min, range.max]")
        track.scroll_into_view_if_needed()
        handle = track.locator(".noUi-handle")
        expect(track).not_to_have_class(re.compile("state-tap"))  # It is deaf while it glides.
        handle.hover()
        start, box = handle.bounding_box(), track.locator(".noUi-base").bounding_box()
        middle = start["y"] + start["height"] / 2
        hand.press(across := round(start["x"] + start["width"] / 2), middle)
        hand.move(across + 30, middle)  # A browser takes a finger's first few pixels for a tap.
        hand.move(round(box["x"] + box["width"] * (value - low) / (high - low)), middle)
        hand.release()
        assert track.evaluate("track => Number(track.noUiSlider.get())") == pytest.approx(value)


def click(hand, name):
    hand.cell.get_by_role("button", name=name).click()


def line(hand):
    hand.drag((1.5, 1.5), (1.5, 3.25))
    says(hand, "^0 of 10 wrong")
    reads(hand, "w₁", "1.00")
    reads(hand, "b", "−4.75")
    hand.drag((1.5, 3.25), (1.5, 4.25))
    says(hand, "^1 of 10 wrong")

    slide(hand, {"b": -3})
    says(hand, "^3 of 10 wrong")
    hand.drag((-0.4, 3.4), (2.41, 5))
    reads(hand, "w₁", "1.40")
    reads(hand, "w₂", "0.00")
    slide(hand, {"w₁": 0.5, "w₂": 1})
    slide(hand, {"w₁": 0, "w₂": 0})
    says(hand, "no line")

    for w1, w2, b, wrong in [(0.5, 1, -3, 0), (-1, -2, 6, 10), (1, 2, -6, 0)]:
        slide(hand, {"w₁": w1, "w₂": w2, "b": b})
        says(hand, f"^{wrong} of 10 wrong")
    for b in (0, -1):
        slide(hand, {"b": b})
        reads(hand, "b", f"{b}.00".replace("-", "−"))


def losses(hand):
    hand.drag((1.5, 1.5), (-1.7, -0.7))
    says(hand, r"^5 of 10 wrong.*mean loss 2\.[45]")

    slide(hand, {"b": -5})
    says(hand, r"^0 of 10 wrong.*mean loss 0\.228")
    hand.drag((0.02, 4.98), (0.02, 4.6))
    says(hand, r"^0 of 10 wrong.*mean loss 0\.(?!228)")

    for times, loss in [(1, "0.199"), (2, "0.079"), (3, "0.041")]:
        slide(hand, {"w₁": 0.5 * times, "w₂": times, "b": -3 * times})
        says(hand, f"mean loss {loss}")


def outlier(hand):
    hand.drag((1.12, 5.76), (1.12, 8))
    says(hand, r"best fit 0\.000.*margin \+5\.\d+, loss 0\.00")
    hand.drag((1.12, 8), (1.12, 2.44), release=False)
    says(hand, r"best fit 0\.000.*loss 0\.(6[6-9]|7[0-2])")
    hand.release()
    hand.drag((1.12, 2.44), (1.12, -9))
    says(hand, r"best fit 0\.66.*margin -(1\d\.\d\d), loss \1")


def descent(hand):
    hand.drag((-2, 1), (-9, 9), panel=1, release=False)
    reads(hand, "step", "100")
    says(hand, r"w₂ = -4\.[89]\d, b = 10\.[456]")
    hand.release()
    reads(hand, "step", "10,000")
    says(hand, "^43 of 1,000 wrong. w₂ = -3.22, b = 7.19. loss 0.1041")

    slide(hand, {"rate α": 0})
    hand.drag((-6, 6), panel=1)
    says(hand, r"w₂ = -4\.[23]\d, b = 6\.[678]")
    hand.drag((-3, 1), panel=1)
    says(hand, r"w₂ = -1\.[89]\d, b = 1\.[678]")

    click(hand, "Start as before")
    slide(hand, {"rate α": 3, "step": 0})
    says(hand, "w₂ = 0.00, b = 0.00. loss 0.6931")
    slide(hand, {"step": 7})
    reads(hand, "step", "30")
    says(hand, r"w₂ = -6\.9.*loss 0\.3")


def flights(hand):
    hand.drag((31, 0))
    says(hand, "^24 flights: w = -0.055, with standard error 0.046.*low 0.10, best 0.748")
    hand.drag((31, 0), (31, 1))
    says(hand, "^24 flights: w = -0.232")

    click(hand, "Start again")
    says(hand, "^23 flights: w = -0.232")
    hand.drag((75, 1), (75, 0))
    says(hand, "^23 flights: w = -0.367")

    click(hand, "Start again")
    for degrees in (75, 70, 70):
        hand.drag((degrees, 1), (61, 1))
    says(hand, "^23 flights, and no best fit")


def digit(hand):
    says(hand, r"answer 0, with probability (0\.9|1\.0)")
    hand.drag((2.5, 4), (5.5, 4))
    says(hand, "with your ink. answer 8")

    click(hand, "Clear")
    says(hand, "^draw here. no ink")
    hand.drag((1, 1), (3, 1), (1.5, 4))
    says(hand, "scaled and centred. answer 7")
    slide(hand, {"shift": 2})
    says(hand, "answer [^7]")

    click(hand, "Clear")
    hand.drag((0.5, 7), (7.5, 7))
    says(hand, r"answer \d, with probability 0\.[89]")


def predictors(hand):
    says(hand, "distance, log arsenic\ndeviance 3898.4")
    hand.drag((0, 1))
    says(hand, "distance\ndeviance 4076.2")
    reads(hand, "log arsenic", "out")
    slide(hand, {"log arsenic": 1})
    says(hand, "deviance 3898.4")
    hand.drag((0, 2))
    says(hand, "deviance 3878.2, AIC 3886.2")

    hand.drag((0, 4))
    says(hand, "deviance 3876.8, AIC 3886.8")

    hand.drag((0, 3))
    says(hand, "model: distance, log arsenic, education / 10, paced, noise\n")
    hand.drag((0, 0))
    says(hand, "model: log arsenic, education / 10, paced, noise\n")


def bells(hand):
    slide(hand, {"class 0 correlation": 0.8, "class 1 correlation": 0.8})
    says(hand, r"Bayes: 15\.9%.*LDA: 4\.8%.*QDA: 4\.8%")

    slide(hand, {"class 0 correlation": -0.8})
    hand.drag((-1, 0), (0, 0))
    reads(hand, "class 0 mean x₁", "0.00")
    hand.drag((1, 0), (0, 0), panel=1)
    says(hand, r"Bayes: 50\.0%.*LDA: 50\.0%.*QDA: 20\.5%")

    click(hand, "Start again")
    says(hand, r"QDA: 15\.9%")
    hand.drag((-1, 0), (1, 0), panel=2)
    says(hand, r"QDA: 50\.0%")
    hand.drag((3, 0), (5, 0))
    reads(hand, "class 1 sd x₁", "2.00")
    hand.drag((1, 2), (1, 4))
    says(hand, r"Bayes: 26\.4%.*LDA: 50\.0%.*QDA: 26\.4%")


def thresholds(hand):
    says(hand, "^Black: 805 false positives.*White: 349 false positives")
    for black, white, title in [
        (7, 7, r"FPR \+0\.16, FNR −0\.22, precision \+0\.01"),
        (7, 5, r"447 false.*349 false.*FPR \+0\.01, FNR \+0\.01, precision \+0\.09"),
        (6, 4, r"616 false.*521 false.*FPR −0\.01, FNR \+0\.01"),
    ]:
        slide(hand, {"Black threshold": black - 1, "White threshold": white - 1})
        reads(hand, "Black threshold", str(black))
        says(hand, title)


def type_in(hand, text):
    hand.cell.locator(".widget-textarea textarea").fill(text)


def languages(hand):
    expect(hand.cell).to_contain_text(re.compile("for Norwegian Bokmål against .*Nynorsk"))
    for text, title in [
        ("Jeg har ikke set filmen", "Answer: Danish"),
        ("Hello", "Not sure"),
        ("Hello my friend, how are you", "Answer: English"),
        ("Καλός κόσμος", "Answer: Greek"),
    ]:
        type_in(hand, text)
        says(hand, title)
    expect(hand.cell.locator("td bdi")).to_have_text(["Καλός", "κόσμος"])


def words(hand):
    certain, spam, real = "above 0.999", r"(above|0\.[5-9])", r"(below|0\.[0-4])"
    prize = "You have WON a £500 prize! Call 07700900123 to claim."
    for text, by_counting, by_optimising in [
        ("We won! Come and claim your prize", certain, real),
        ("new number is 07700900123", spam, spam),
        ("my new number is 07700900123", spam, real),
        ("You have W0N a £500 prizze! Call 07700900123 to claaim.", certain, spam),
        ("You have wonn a fortune! Ring oh seven seven to claaim.", real, real),
        (prize + " ok sorry later home", certain, spam),
        (prize + " ok sorry later home" * 5, real, real),
    ]:
        type_in(hand, "")
        says(hand, "No words")  # Or the last text's verdict could pass for this one's.
        type_in(hand, text)
        says(hand, rf"P\(spam\): {by_counting}.*P\(spam\): {by_optimising}")
    type_in(hand, "free مرحبا สวัสดีครับ")
    expect(hand.cell.locator("td bdi")).to_have_text(["مرحبا", "สวัสดีครับ"])


def question(hand):
    for text, by_words, by_meaning in [
        ("My mobile was pinched", "(?!lost)", "lost or stolen phone"),
        ("The hole in the wall kept my plastic", "(?!card swallowed)", "(?!card swallowed)"),
        ("I have lost my card", "lost or stolen card", "lost or stolen card"),
        ("I have not lost my card", "lost or stolen card", "lost or stolen card"),
        ("What age do puppies stop growing?", "age limit", "age limit"),
    ]:
        type_in(hand, "")
        says(hand, "No words")
        type_in(hand, text)
        says(hand, rf"words\n(?!No words){by_words}.*embeddings\n{by_meaning}")


# Each is named after the widget that it works.
BY_POINTER = [line, losses, outlier, descent, flights, digit, predictors, bells, thresholds]
# All widgets share the code that follows a pointer. These have a drag, a stroke and a tap.
BY_FINGER_TOO = [outlier, digit, predictors]
BY_KEYBOARD = [languages, words, question]


def try_the_things(page, source):
    """Do what there is to try on each widget that `source` shows."""
    for task in BY_POINTER + BY_KEYBOARD:
        if f"explore.{task.__name__}(" in source:
            task(afresh(Hand(page, task.__name__)))
            if task in BY_FINGER_TOO:
                task(afresh(Hand(page, task.__name__, touch=True)))


def afresh(hand):
    """Run the widget's cell again, which undoes whatever was done to it."""
    used = hand.picture.element_handle()
    hand.cell.locator(".cm-content").click()
    command(hand.page, "notebook:run-cell")
    hand.page.wait_for_function("picture => !picture.isConnected", arg=used)
    expect(hand.picture).to_be_visible()
    return hand
