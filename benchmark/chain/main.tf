# Each instance reads its counterpart in another resource.

variable "scale" {
  type    = number
  default = 1
}

resource "null_resource" "first" {
  for_each = toset([for pair in setproduct(range(var.scale), range(500)) : join("-", pair)])
  triggers = { key = each.key }
}

resource "null_resource" "second" {
  for_each = null_resource.first
  triggers = { first = null_resource.first[each.key].id }
}
