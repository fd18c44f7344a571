package catalog_test

import "context"

var background = context.Background()
