# Large collections, and no provider.

variable "scale" {
  type    = number
  default = 1
}

locals {
  cells   = [for pair in setproduct(range(100 * var.scale), range(500)) : { row = pair[0], name = format("%d/%d", pair[0], pair[1]) }]
  rows    = { for cell in local.cells : cell.row => cell... }
  by_name = merge([for cells in local.rows : { for cell in cells : cell.name => cell }]...)
}

output "digest" {
  value = sha256(jsonencode([for name, cell in local.by_name : "${name}:${cell.row}"]))
}
