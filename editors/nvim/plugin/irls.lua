vim.api.nvim_create_user_command("IrlsExport", function()
  require("irls.export").run()
end, { bar = true, desc = "Export the function at the cursor as CUDA" })

vim.api.nvim_create_user_command("IrlsKernel", function(command)
  require("irls.pane").open("kernel", command.smods)
end, { bar = true, desc = "Show the kernel IR of the function at the cursor in a live split" })

vim.api.nvim_create_user_command("IrlsCuda", function(command)
  require("irls.pane").open("cuda", command.smods)
end, { bar = true, desc = "Show the CUDA of the function at the cursor in a live split" })

vim.api.nvim_set_hl(0, "IrlsLinked", { link = "LspReferenceText", default = true })
vim.api.nvim_set_hl(0, "IrlsStale", { link = "DiagnosticWarn", default = true })
