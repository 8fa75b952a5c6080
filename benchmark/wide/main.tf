# Many independent objects: the cost of each provider call, and of recording it.

resource "null_resource" "item" {
  count    = 2000
  triggers = { index = count.index }
}
