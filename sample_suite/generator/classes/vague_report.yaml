broken:
  answer: Ask what they were doing and what the screen shows.
  real: ["it's not working", "everything's broken again", "same problem as on {day}", "nothing happens when i click it", "it was fine yesterday and now it isn't"]
some-error:
  answer: Ask for the error code or a screenshot.
  real: ["I get an error", "some red message came up on {order} and went away", "it says something went wrong", "error every time i try {order}"]
printing:
  answer: Ask which printer they use and what comes out.
  real: ["won't print", "labels look wrong", "printer's doing that thing again", "{order} printed funny"]
slow:
  answer: Ask which page is slow, and point to the status page.
  real: ["so slow today", "is it down?", "page just spins", "been loading for {n} minutes"]
