vim.api.nvim_create_user_command("IrlsExport", function()
  require("irls.export").run()
end, { bar = true, desc = "Export the function at the cursor as CUDA" })

vim.api.nvim_create_user_command("IrlsKernel", function(command)
  require("irls.pane").open("kernel", command.smods)
end, { bar = true, desc = "Show the kernel IR of the function at the cursor in a live split" })

vim.api.nvim_create_user_command("IrlsCuda", function(command)
  require("irls.pane").open("cuda", command.smods)
end, { bar = true, desc = "Show the CUDA of the function at the cursor in a live split" })

-- A buffer that is new and has a filetype already is a nameless one that :write has named.
vim.api.nvim_create_autocmd("BufNew", {
  group = vim.api.nvim_create_augroup("irls", {}),
  callback = function(event)
    if vim.bo[event.buf].filetype == "mlir" then
      require("irls.server").reopen(event.buf)
    end
  end,
})

vim.api.nvim_set_hl(0, "IrlsLinked", { link = "LspReferenceText", default = true })
vim.api.nvim_set_hl(0, "IrlsStale", { link = "DiagnosticWarn", default = true })
