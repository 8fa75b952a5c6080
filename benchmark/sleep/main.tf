# Waiting alone: the second resource may not start until the slowest instance of the first is done.

resource "time_sleep" "first" {
  count           = 4
  create_duration = count.index == 0 ? "5s" : "100ms"
}

resource "time_sleep" "second" {
  count           = 4
  create_duration = count.index == 1 ? "5s" : "100ms"
  triggers        = { first = time_sleep.first[count.index].id }
}
