# Many independent objects: the cost of each provider call, and of recording it.

variable "scale" {
  type    = number
  default = 1
}

resource "null_resource" "item" {
  count    = 2000 * var.scale
  triggers = { index = count.index }
}
