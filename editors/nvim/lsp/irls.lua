---@type vim.lsp.Config
return {
  cmd = { "irls", "serve" },
  filetypes = { "mlir" },
  root_markers = { ".git" },
  handlers = {
    ["window/showDocument"] = function(_, params)
      require("irls.export").show(params.uri)
      return { success = true }
    end,
  },
}
