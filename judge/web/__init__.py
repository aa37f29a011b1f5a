"""The contest server. Most modules can be imported only after `data.opening` has set Django up."""
